import type { Node } from "./active-graph";

export interface ScoredRoot {
  node: Node;
  score: number;
}

const WEIGHTS = { confidence: 0.5, downstream: 0.3, shallowness: 0.2 };

/** Scores the roots and keeps their order. A root's depth is 0, so each earns the whole weight for shallowness. */
export function scoreRoots(roots: Node[]): ScoredRoot[] {
  const largest = roots.reduce((most, root) => Math.max(most, root.downstream), 0);
  return roots.map((node) => {
    const downstream = largest === 0 ? 0 : node.downstream / largest;
    const score = WEIGHTS.confidence * node.finding.confidence + WEIGHTS.downstream * downstream + WEIGHTS.shallowness;
    return { node, score: Number(score.toFixed(3)) };
  });
}

/** What the run never got past comes first, then the higher score, then the earlier step, then input order. */
export function rankRoots(roots: ScoredRoot[]): ScoredRoot[] {
  return roots.toSorted(
    (a, b) =>
      Number(a.node.finding.recovered ?? false) - Number(b.node.finding.recovered ?? false) ||
      b.score - a.score ||
      byStep(a, b),
  );
}

export function byStep(a: ScoredRoot, b: ScoredRoot): number {
  const start = (root: ScoredRoot) => root.node.finding.step ?? Number.MAX_SAFE_INTEGER;
  return start(a) - start(b);
}
