import type { Resolution } from "@faultpath/resolver";
import type { Priority } from "./fix-plan";

const WEIGHTS = { root: 0.4, upstream: 0.3, confidence: 0.2, unsuppressed: 0.1, effectiveness: 0 };
const WEIGHTS_WITH_RECORD = { root: 0.35, upstream: 0.25, confidence: 0.15, unsuppressed: 0.1, effectiveness: 0.15 };
const LEVELS = { high: 0.7, medium: 0.4 };

/** How pressing each failure is, the most pressing first. */
export function prioritize(resolution: Resolution, scaledEffectiveness: (failure: string) => number): Priority[] {
  const { root_ranking: roots, primary_path: primary } = resolution;
  const best = roots.length > 1 ? (roots[0]?.score ?? 1) : 1;
  const rootScores = new Map(roots.map(({ id, score }) => [id, Math.min(score / best, 1)]));
  const losers = new Set(resolution.conflicts.flatMap((conflict) => conflict.suppressed));

  return resolution.failures
    .map(({ id, confidence }): Priority => {
      const effectiveness = scaledEffectiveness(id);
      const weights = effectiveness > 0 ? WEIGHTS_WITH_RECORD : WEIGHTS;
      const position = primary?.indexOf(id) ?? -1;
      const suppressed = losers.has(id);
      const sum =
        weights.root * (rootScores.get(id) ?? 0) +
        weights.upstream * (position === -1 ? 0 : 1 / (1 + position)) +
        weights.confidence * confidence +
        weights.unsuppressed * (suppressed ? 0 : 1) +
        weights.effectiveness * effectiveness;
      const score = Number(sum.toFixed(4));
      const level = score >= LEVELS.high ? "high" : score >= LEVELS.medium ? "medium" : "low";
      return { failure: id, score, level, suppressed };
    })
    .sort((a, b) => b.score - a.score);
}
