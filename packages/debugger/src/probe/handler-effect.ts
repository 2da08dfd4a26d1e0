import { asCall, lastName } from "../source/calls";
import { type SourceFunction, statementsOf } from "../source/functions";
import { children, descendants, type Node, type SourceFile } from "../source/source-file";

/** The statement at which a handler has decided to act. A repaired handler is still called twice, but acts once. */
export interface Effect {
  source: SourceFile;
  node: Node;
  idempotent: boolean;
  /** The handler's own statement, if `node` lies in a function that it calls. */
  via?: Node;
}

const SEEN_BEFORE = /\.(has|includes|contains)\(|\sin\s|seen|duplicate|already/i;
const NEGATED = /^\(?\s*(!|not\s)|\snot\s+in\s/;
const LOGGING = /^(console|log|logger|logging)\.|^print$/;
const MAX_HANDOVERS = 2;

export function effectOf(handler: SourceFunction, all: SourceFunction[], handovers = 0): Effect | undefined {
  const { source, parameters } = handler;
  const node = chooseStatement(handler, handler.statements);
  if (!node) return undefined;
  const own = { source, node, idempotent: isIdempotent(handler, node) };
  const call = asCall(source, expressionOf(node));
  const callees = call ? all.filter((each) => each !== handler && each.name === lastName(call.name)) : [];
  const [callee] = callees;
  if (!call || !callee || callees.length > 1 || handovers === MAX_HANDOVERS) return own;
  const passesEvent = call.args.some((arg) => parameters.includes(source.text(arg)));
  const decides = callee.statements.some(({ name }) => name === "IfStatement");
  const inner = passesEvent || decides ? effectOf(callee, all, handovers + 1) : undefined;
  return inner ? { ...inner, via: node } : own;
}

function chooseStatement(handler: SourceFunction, statements: Node[]): Node | undefined {
  const { source } = handler;
  const inside = (node: Node) => chooseStatement(handler, statementsOf(branchOf(source, node)));
  const lastGuard = statements.findLastIndex((node) => node.name === "IfStatement" && leavesEarly(node));
  // When nothing follows the last early return, the work is in that branch.
  const rest = lastGuard === statements.length - 1 ? statements : statements.slice(lastGuard + 1);

  const blocks = rest.filter(({ name }) => /^(If|Try|With|For|While)Statement$/.test(name));
  const check = blocks.find((node) => node.name === "IfStatement" && SEEN_BEFORE.test(conditionOf(source, node)));
  const acts = rest.filter((node) => !blocks.includes(node) && isAction(node));
  const isLog = (node: Node) => LOGGING.test(asCall(source, expressionOf(node))?.name ?? "");
  const counting = acts.filter((node) => !isIdempotent(handler, node));
  // Code that only sets a default for a missing key looks like a check for duplicates, but the work follows it.
  const checked = check && !counting.some((node) => node.from > check.from && !isLog(node)) ? inside(check) : undefined;
  return (
    checked ??
    counting.find((node) => !isLog(node)) ??
    blocks.map(inside).find((node) => node !== undefined) ??
    counting[0] ??
    acts[0] ??
    rest[0]
  );
}

function leavesEarly(node: Node): boolean {
  const branches = children(node).filter(({ name }) => /^(Block|Body)$|Statement$/.test(name));
  return branches.length === 1 && branches.flatMap(statementsOf).at(-1)?.name === "ReturnStatement";
}

function conditionOf(source: SourceFile, node: Node): string {
  const condition = children(node)[1];
  return condition ? source.text(condition) : "";
}

function branchOf(source: SourceFile, node: Node): Node {
  const branches = children(node).filter(({ name }) => /^(Block|Body)$|Statement$/.test(name));
  const condition = node.name === "IfStatement" ? conditionOf(source, node) : "";
  const firstIsForDuplicates = SEEN_BEFORE.test(condition) && !NEGATED.test(condition);
  return (firstIsForDuplicates ? branches.at(-1) : branches[0]) ?? node.lastChild ?? node;
}

function isAction(node: Node): boolean {
  if (/^(VariableDeclaration|LocalVariableDeclaration|PassStatement|FunctionDefinition)$/.test(node.name)) return false;
  if (node.name === "AssignStatement") return node.firstChild?.name === "MemberExpression";
  return node.name !== "ReturnStatement" || descendants(node).some(({ name }) => name === "CallExpression");
}

function expressionOf(node: Node): Node {
  const wraps = /^(ExpressionStatement|ReturnStatement|AwaitExpression)$/.test(node.name);
  const inner = wraps ? children(node).find(({ name }) => /Expression$|Invocation$/.test(name)) : undefined;
  return inner ? expressionOf(inner) : node;
}

/** `seen.add(event.id)`, `byId[event.id] = event` and `this.last = event` leave the same state however often they run. */
function isIdempotent({ source, parameters }: SourceFunction, statement: Node): boolean {
  const node = expressionOf(statement);
  const call = asCall(source, node);
  if (call) {
    const [key, value] = call.args.map((arg) => source.text(arg));
    const isKeyed = key !== undefined && (/(id|key)$/i.test(key) || parameters.includes(key));
    return /\.(add|set|setdefault)$/.test(call.name) && isKeyed && !/[+(]/.test(value ?? "");
  }
  const [target, operator] = children(node);
  const value = node.lastChild;
  if (!target || !value || !/^(Equals|AssignOp)$/.test(operator?.name ?? "")) return false;
  return !source.text(value).includes(source.text(target)) && !source.text(value).includes("(");
}
