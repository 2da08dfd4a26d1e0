import { ancestors, children, descendants, type Node, type SourceFile } from "./source-file";

export interface SourceCall {
  source: SourceFile;
  node: Node;
  /** The last two names, as in `json.dump`, or the only one. */
  name: string;
  receiver?: Node;
  /** Of a keyword argument, its value. */
  args: Node[];
}

export function callsOf(source: SourceFile): SourceCall[] {
  return source.all("CallExpression", "MethodInvocation").flatMap((node) => asCall(source, node) ?? []);
}

export function asCall(source: SourceFile, node: Node): SourceCall | undefined {
  const list = node.getChild("ArgList") ?? node.getChild("ArgumentList");
  const callee = node.firstChild;
  if (!list || !callee || !/^(CallExpression|MethodInvocation)$/.test(node.name)) return undefined;
  const written = source.text(node).slice(0, list.from - node.from);
  const name = /(?:[\w$]+\??\.\s*)?[#\w$]+(?=(?:\?\.|<[^<>]*>)?$)/.exec(written.slice(-200))?.[0] ?? "";
  const isKeyword = (arg: Node) => arg.name === "AssignOp" || arg.nextSibling?.name === "AssignOp";
  return {
    source,
    node,
    name: name.replace(/[?\s]/g, ""),
    receiver: callee.name === "MemberExpression" ? (callee.firstChild ?? undefined) : undefined,
    args: children(list).filter((arg) => !/^([(),*]|\*\*|Spread)$/.test(arg.name) && !isKeyword(arg)),
  };
}

export function lastName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** Where to break for an expression: at its statement, or at the body of the inline function that it is part of. */
export function statementAround(node: Node): Node {
  const isInlineBody = ({ parent, to }: Node) => /^(Arrow|Lambda)/.test(parent?.name ?? "") && parent?.to === to;
  const isStatement = ({ name }: Node) => /(Statement|VariableDeclaration|PropertyDeclaration)$/.test(name);
  return [node, ...ancestors(node)].find((each) => isStatement(each) || isInlineBody(each)) ?? node;
}

/** Calls of the two standard libraries that only compute a value. */
const PURE_CALLS = new Set([
  ...["stringify", "parse", "String", "Number", "join", "resolve", "toString", "concat", "slice", "trim", "get"],
  ...["toUpperCase", "toLowerCase", "structuredClone", "keys", "values", "entries", "from", "fromEntries"],
  ...["dumps", "loads", "str", "int", "float", "len", "dict", "copy", "deepcopy", "format", "encode", "asdict"],
  ...["strip", "upper", "lower", "items", "getenv", "getattr", "Path", "list", "sorted", "tuple"],
]);
const EFFECTS = /^(AwaitExpression|YieldExpression|AssignmentExpression|PostfixExpression|NamedExpression|NewExpression)$/;
const MAPPING_GET = /(env|environ|config|settings|options|defaults|overrides|cfg|conf|opts|map|cache)s?\.get$/i;

/** Whether the debugger may evaluate an expression before the program does, without changing what the program does. */
export function isSafeToEvaluate(source: SourceFile, node: Node): boolean {
  return descendants(node).every((part) => {
    if (EFFECTS.test(part.name) || /^(\+\+|--)$/.test(part.name === "ArithOp" ? source.text(part) : "")) return false;
    const call = asCall(source, part);
    if (!call) return true;
    const name = lastName(call.name);
    // `get` also takes from a queue and makes HTTP requests; with a default, or on settings, it is a look-up.
    if (name === "get") return MAPPING_GET.test(call.name) || (source.language === "python" && hasPlainDefault(call));
    // These would use up an iterator.
    if (/^(list|sorted|tuple|from)$/.test(name)) return call.args[0]?.name === "MemberExpression";
    if (/^(resolve|join)$/.test(name)) return name === "join" ? call.args.length > 0 : call.name === "path.resolve";
    if (/^(parse|copy|format)$/.test(name)) return name === "parse" ? call.name === "JSON.parse" : call.name !== "shutil.copy";
    return PURE_CALLS.has(name);
  });
}

function hasPlainDefault({ args }: SourceCall): boolean {
  return args.length === 2 && args[1]?.prevSibling?.name === ",";
}
