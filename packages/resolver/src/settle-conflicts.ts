import type { ExclusiveGroup } from "@faultpath/atlas";
import type { Node } from "./active-graph";
import type { Conflict } from "./resolution";

/** Of rival explanations, the first on the primary path wins, or else the most confident that stood at the end. */
export function settleConflicts(groups: readonly ExclusiveGroup[], nodes: Node[], primary: Node[]): Conflict[] {
  if (nodes.length < 2) return [];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  return groups.flatMap(({ group, failures, mode }) => {
    const rivals = failures.flatMap((id) => byId.get(id) ?? []);
    if (rivals.length < 2) return [];
    const winner = rivals.find((rival) => primary.includes(rival)) ?? rivals.reduce(stronger);
    const suppressed = rivals.filter((rival) => rival !== winner).map((rival) => rival.id);
    return [{ group, winner: winner.id, suppressed, mode }];
  });
}

function stronger(a: Node, b: Node): Node {
  if (Boolean(a.finding.recovered) !== Boolean(b.finding.recovered)) return a.finding.recovered ? b : a;
  return b.finding.confidence > a.finding.confidence ? b : a;
}
