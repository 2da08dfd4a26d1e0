import type { ActiveGraph, Node } from "./active-graph";
import { byStep, type ScoredRoot } from "./rank-roots";

const WEIGHTS = { confidence: 0.4, length: 0.2, root: 0.2, signals: 0.2 };

/** Scores closer than this are a tie: the same terms summed in another order differ in the last bits. */
const TIE = 1e-9;

/** The best way from one failure to the end of a path, among those of one length. */
interface Tail {
  node: Node;
  total: number;
  /** Which of the node's effects it continues with. */
  branch: number;
  rest?: Tail;
}

/**
 * The best path of two or more failures, found without listing paths. A path's score holds two means, which are
 * plain sums among paths of one length, so it is enough to know each failure's best tail of each length.
 */
export function findPrimaryPath(graph: ActiveGraph, roots: ScoredRoot[]): Node[] | null {
  if (graph.links.length === 0) return null;
  const tails = bestTails(graph);
  let longest = 1;
  for (const { node } of roots) longest = Math.max(longest, ...(tails.get(node)?.keys() ?? []));

  const standing = roots.filter((root) => !root.node.finding.recovered);
  let best: { tail: Tail; score: number } | undefined;
  for (const root of (standing.length > 0 ? standing : roots).toSorted(byStep)) {
    for (const [length, tail] of tails.get(root.node) ?? []) {
      if (length < 2) continue;
      const score = tail.total / length + (WEIGHTS.length * length) / longest + WEIGHTS.root * root.score;
      if (!best || score > best.score + TIE || (score > best.score - TIE && isWalkedBefore(tail, best.tail))) {
        best = { tail, score };
      }
    }
  }
  if (!best) return null;
  const path: Node[] = [];
  for (let tail: Tail | undefined = best.tail; tail; tail = tail.rest) path.push(tail.node);
  return path;
}

function bestTails(graph: ActiveGraph): Map<Node, Map<number, Tail>> {
  const tails = new Map<Node, Map<number, Tail>>();
  for (const node of graph.effectsFirst) {
    const own = WEIGHTS.confidence * node.finding.confidence + WEIGHTS.signals * shareOfSignals(node);
    const byLength = new Map<number, Tail>();
    if (node.effects.length === 0) byLength.set(1, { node, total: own, branch: 0 });
    node.effects.forEach((effect, branch) => {
      for (const [length, rest] of tails.get(effect) ?? []) {
        const total = own + rest.total;
        const rival = byLength.get(length + 1);
        if (!rival || total > rival.total + TIE) byLength.set(length + 1, { node, total, branch, rest });
      }
    });
    tails.set(node, byLength);
  }
  return tails;
}

function shareOfSignals(node: Node): number {
  const signals = Object.values(node.finding.signals ?? {});
  return signals.length === 0 ? 0 : signals.filter(Boolean).length / signals.length;
}

/** Whether a depth-first walk from the same root meets `a` before `b`. */
function isWalkedBefore(a: Tail | undefined, b: Tail | undefined): boolean {
  for (; a && b && a.node === b.node; a = a.rest, b = b.rest) {
    if (a.branch !== b.branch) return a.branch < b.branch;
  }
  return false;
}
