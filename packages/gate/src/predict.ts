import type { Atlas } from "@faultpath/atlas";
import { type Resolution, resolve } from "@faultpath/resolver";
import type { Situation } from "./judge";

/**
 * The counterfactual: removes the fixed failures and all that follows from them, and resolves what is left.
 * It assumes that the fixes work, so it is a prediction and no evidence.
 */
export function predict(
  resolution: Resolution,
  fixed: readonly string[],
  options: { atlas?: Atlas } = {},
): { before: Situation; after: Situation } {
  const gone = new Set(fixed);
  for (const cause of gone) for (const { from, to } of resolution.causal_links) if (from === cause) gone.add(to);
  const left = resolution.failures
    .filter((failure) => !gone.has(failure.id))
    .map(({ id, caused_by: _, ...finding }) => ({ ...finding, failure_id: id, diagnosed: true }));
  return { before: situationOf(resolution), after: situationOf(resolve(left, options)) };
}

function situationOf({ failures, root_ranking, causal_paths, conflicts }: Resolution): Situation {
  return {
    failure_count: failures.length,
    root: root_ranking[0]?.id ?? null,
    failures: failures.map((failure) => failure.id),
    longest_path: Math.max(0, ...causal_paths.map((path) => path.length)),
    conflicts: conflicts.length,
  };
}
