import type { Placed } from "../run-view";

/** Rank fusion gives even the best document a score of about 1/30. */
const RANK_FUSION_CEILING = 0.05;

/** The best score of a search, where the scores read as similarities: within 0 to 1, and best first. */
export function bestScore({ step }: Placed): number | undefined {
  const scores = step.kind === "retrieval" ? step.documents.flatMap(({ score }) => score ?? []) : [];
  const [first] = scores;
  const areSimilarities = scores.every((score) => score >= 0 && score <= Math.min(1, first ?? 1));
  return first !== undefined && first > RANK_FUSION_CEILING && areSimilarities ? first : undefined;
}
