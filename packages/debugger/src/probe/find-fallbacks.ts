import { asCall, callsOf, lastName, statementAround } from "../source/calls";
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
  if (!call || !key || !otherwise || otherwise.prevSibling?.name !== "," || !/^(get|getenv)$/.test(lastName(call.name)))
    return undefined;
  return { callee: source.text(node.firstChild ?? node), key: source.text(key), otherwise };
}

function linksOf(source: SourceFile, node: Node): string[] {
  if (operatorOf(source, node)) {
    return [node.firstChild, node.lastChild].flatMap((side) => (side ? linksOf(source, side) : []));
  }
  const lookUp = withDefault(source, node);
  return lookUp ? [`${lookUp.callee}(${lookUp.key})`, ...linksOf(source, lookUp.otherwise)] : [source.text(node)];
}
