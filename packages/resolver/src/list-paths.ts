import type { Node } from "./active-graph";

/** The first `limit` paths, depth-first from each root in turn, in edge order. */
export function listPaths(roots: Node[], limit: number): string[][] {
  const paths: string[][] = [];
  const pending = roots.map((node) => ({ node, depth: 0 })).reverse();
  const trail: string[] = [];
  for (let next = pending.pop(); next && paths.length < limit; next = pending.pop()) {
    const { node, depth } = next;
    trail.length = depth;
    trail.push(node.id);
    if (node.effects.length === 0) paths.push([...trail]);
    for (const effect of node.effects.toReversed()) pending.push({ node: effect, depth: depth + 1 });
  }
  return paths;
}
