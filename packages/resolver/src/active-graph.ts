import type { Atlas, Edge, Finding } from "@faultpath/atlas";
import { indexAtlas } from "./atlas-index";
import { ResolverError } from "./resolver-error";

export interface Node {
  id: string;
  finding: Finding;
  causes: Node[];
  effects: Node[];
  /** The number of paths from here to a failure with no effect. */
  pathCount: number;
  /** The sum of (length - 1) over those paths. */
  downstream: number;
}

export interface ActiveGraph {
  /** In input order. */
  nodes: Node[];
  /** Every failure after all of its effects. */
  effectsFirst: Node[];
  links: Edge[];
}

/** The part of the atlas's graph that joins the diagnosed failures and agrees with the order of events. */
export function buildActiveGraph(findings: Finding[], atlas: Atlas): ActiveGraph {
  const nodes = findings.map(
    (finding): Node => ({ id: finding.failure_id, finding, causes: [], effects: [], pathCount: 0, downstream: 0 }),
  );
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const { edgesFrom } = indexAtlas(atlas);
  const links: Edge[] = [];
  for (const { edge } of nodes.flatMap((node) => edgesFrom.get(node.id) ?? []).sort((a, b) => a.place - b.place)) {
    const cause = byId.get(edge.from);
    const effect = byId.get(edge.to);
    if (!cause || !effect || !canCause(cause.finding, effect.finding)) continue;
    cause.effects.push(effect);
    effect.causes.push(cause);
    links.push({ from: edge.from, to: edge.to, relation: edge.relation });
  }
  const effectsFirst = orderEffectsFirst(nodes);
  for (const node of effectsFirst) countPaths(node);
  return { nodes, effectsFirst, links };
}

function canCause(cause: Finding, effect: Finding): boolean {
  if (cause.recovered && !effect.recovered) return false;
  return cause.step === undefined || effect.step === undefined || cause.step <= effect.step;
}

function orderEffectsFirst(nodes: Node[]): Node[] {
  const waiting = new Map(nodes.map((node) => [node, node.effects.length]));
  const order = nodes.filter((node) => node.effects.length === 0);
  for (const node of order) {
    for (const cause of node.causes) {
      const left = (waiting.get(cause) ?? 0) - 1;
      waiting.set(cause, left);
      if (left === 0) order.push(cause);
    }
  }
  if (order.length < nodes.length) {
    const stuck = nodes.filter((node) => waiting.get(node) !== 0).map((node) => node.id);
    throw new ResolverError(
      "FAULTPATH_BAD_ATLAS",
      `The atlas's edges form a cycle among ${stuck.join(", ")}. Remove one of its edges.`,
    );
  }
  return order;
}

function countPaths(node: Node): void {
  if (node.effects.length === 0) node.pathCount = 1;
  for (const effect of node.effects) {
    // Counts grow exponentially with depth, and Infinity would turn the scores into NaN.
    node.pathCount = Math.min(node.pathCount + effect.pathCount, Number.MAX_VALUE);
    node.downstream = Math.min(node.downstream + effect.downstream + effect.pathCount, Number.MAX_VALUE);
  }
}
