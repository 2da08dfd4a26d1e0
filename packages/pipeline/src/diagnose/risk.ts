import type { DiagnosedFailure, Hint } from "../diagnosis";

/** A run of this many steps has half the weight that length can give. */
const HALF_LENGTH = 40;
const LENGTH_WEIGHT = 0.5;
const RECOVERED_SHARE = 0.4;

/**
 * risk = 1 - Π(1 - w), over each failure (its confidence, or 0.4 of it if the run recovered), each hint (its weight)
 * and the run's length (0.5 × steps / (steps + 40)), since every step is another chance to go wrong.
 */
export function riskOf(failures: DiagnosedFailure[], hints: Hint[], steps: number): number {
  const weights = [
    ...failures.map(({ confidence, recovered }) => confidence * (recovered ? RECOVERED_SHARE : 1)),
    ...hints.map(({ weight }) => weight),
    (LENGTH_WEIGHT * steps) / (steps + HALF_LENGTH),
  ];
  return Math.round(1000 * (1 - weights.reduce((rest, weight) => rest * (1 - weight), 1))) / 1000;
}
