import type { Trajectory } from "../memory/trajectory-schema";
import { type Report, readReport } from "../text/read-report";

export interface Resemblance {
  trajectory: Trajectory;
  /** The cosine between the report and the entry, from 0 to 1. */
  score: number;
  positions: number[];
}

/** A report gives the effect, so what an entry says of cause and fix counts for less than its symptom. */
const BACKGROUND = 0.4;
const CONCEPT = 1.3;

const termsOf = (report: Report) => [...report.features.keys()].filter((feature) => !feature.includes(" "));

/** Compares reports with recorded bugs by their words and concepts. `rarityOf` weighs each, from 0 to 1. */
export function indexTrajectories(
  trajectories: readonly Trajectory[],
  rarityOf: (feature: string) => number,
): (report: Report) => Resemblance[] {
  const read = (...texts: (string | undefined)[]) => new Set(texts.flatMap((text) => termsOf(readReport(text ?? ""))));
  const entries = trajectories.map((trajectory) => ({
    trajectory,
    symptom: read(trajectory.symptom),
    front: read(trajectory.symptom, trajectory.title),
    back: read(trajectory.root_cause, trajectory.fix, trajectory.key_insight, trajectory.domain, trajectory.pattern),
  }));
  const weightOf = (term: string) => (rarityOf(term) * (term.startsWith("~") ? CONCEPT : 1)) ** 2;
  const lengthOf = (terms: Iterable<string>) => Math.sqrt([...terms].reduce((sum, term) => sum + weightOf(term), 0));
  const lengths = entries.map(({ symptom, front }) => lengthOf(symptom) || lengthOf(front) || 1);

  return (report) => {
    const terms = termsOf(report).map((term) => ({ term, weight: weightOf(term) }));
    const length = lengthOf(termsOf(report));
    return entries
      .flatMap(({ trajectory, front, back }, i) => {
        const shared = terms.filter(({ term }) => front.has(term) || back.has(term));
        if (shared.length === 0) return [];
        const overlap = shared.reduce((sum, { term, weight }) => sum + weight * (front.has(term) ? 1 : BACKGROUND), 0);
        const positions = shared.flatMap(({ term }) => report.features.get(term) ?? []);
        return [{ trajectory, score: Math.min(1, overlap / length / (lengths[i] ?? 1)), positions }];
      })
      .sort((a, b) => b.score - a.score);
  };
}
