import { asCall, callsOf, isSafeToEvaluate, lastName, statementAround } from "../source/calls";
import { functionsAround } from "../source/functions";
import { ancestors, children, type Node, type SourceFile } from "../source/source-file";
import type { Place } from "./place";

const CONDITIONS = /^(IfStatement|WhileStatement|AssertStatement)$/;

/** Chains such as `a ?? b ?? c`, `a or b`, and look-ups with a default. */
export function findFallbacks(source: SourceFile): Place[] {
  const chains = source
    .all("BinaryExpression")
    .filter((node) => operatorOf(source, node) && !(node.parent && operatorOf(source, node.parent)))
    .filter((node) => !CONDITIONS.test(statementAround(node).name));
  const lookUps = callsOf(source)
    .map(({ node }) => node)
    .filter((node) => withDefault(source, node))
    .filter((node) => !ancestors(node).some((outer) => operatorOf(source, outer) || withDefault(source, outer)));
  return [...chains, ...lookUps].map((node) => {
    const links = linksOf(source, node);
    return {
      source,
      node: statementAround(node),
      subject: functionsAround(source, node)[0],
      role: { kind: "fallback", links, emptyIsMissing: /^(\|\||or)$/.test(operatorOf(source, node) ?? "") },
      why: `a fallback chain of ${links.length} links`,
      score: Math.min(links.length, 4),
    };
  });
}

function operatorOf(source: SourceFile, node: Node): string | undefined {
  const operator = node.name === "BinaryExpression" ? children(node)[1] : undefined;
  const text = operator && source.text(operator);
  return text === "??" || text === "||" || text === "or" ? text : undefined;
}

function withDefault(source: SourceFile, node: Node) {
  const call = source.language === "python" ? asCall(source, node) : undefined;
  const [key, otherwise] = call?.args ?? [];
  if (!call || !key || !otherwise || otherwise.prevSibling?.name !== "," || !/^(get|getenv)$/.test(lastName(call.name))) return undefined;
  return { callee: source.text(node.firstChild ?? node), key: source.text(key), otherwise };
}

function linksOf(source: SourceFile, node: Node): { label: string; expression?: string }[] {
  if (operatorOf(source, node)) {
    return [node.firstChild, node.lastChild].flatMap((side) => (side ? linksOf(source, side) : []));
  }
  const safe = isSafeToEvaluate(source, node) || isKeyLookUp(source, node);
  const lookUp = withDefault(source, node);
  const label = lookUp ? `${lookUp.callee}(${lookUp.key})` : source.text(node);
  return [{ label, expression: safe ? label : undefined }, ...(lookUp ? linksOf(source, lookUp.otherwise) : [])];
}

/** Inside a chain, `x.get("name")` reads a mapping. */
function isKeyLookUp(source: SourceFile, node: Node): boolean {
  const call = asCall(source, node);
  const [key, ...others] = call?.args ?? [];
  if (!call?.receiver || !key || others.length > 0 || lastName(call.name) !== "get") return false;
  return /^["']?[\w.-]+["']?$/.test(source.text(key)) && !/url/i.test(source.text(key)) && isSafeToEvaluate(source, call.receiver);
}
