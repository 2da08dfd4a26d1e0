import { noMatch } from "../generated/noMatch";
import type { Pattern } from "../knowledge/pattern-schema";
import { type Report, readReport } from "../text/read-report";
import { meetCue, partsOf } from "./cue";

export interface Evidence {
  weight: number;
  /** The positions of the report's words that point at this pattern more than at most. */
  positions: number[];
}

export interface Model {
  /** The report's evidence for each pattern, and for `NO_PATTERN`. */
  weigh(report: Report): Map<string, Evidence>;
  /** From near 0 for a feature that most reports have, to 1 for one never seen. */
  rarityOf(feature: string): number;
}

/** The rival of every pattern: text that describes none of them. */
export const NO_PATTERN = "";

const KIND_WEIGHT = { concept: 1.5, word: 1, pair: 0.7, cue: 0.8 };
/** How many symptoms each of these counts for: a piece of a pattern's prose, a listed cue, a text that fits nothing. */
const PROSE = 0.5;
const CUE = 2;
const UNRELATED = 0.5;
/** Counts are scaled as if each pattern had this many symptoms, so that a user's short file can compete. */
const TYPICAL_SIZE = 40;
const MAX_SCALE = 4;
/** Imaginary sightings elsewhere, so that a word seen once is not taken for proof. */
const DOUBT = 2;
const TELLING_SHARE = 0.15;

function kindOf(feature: string): keyof typeof KIND_WEIGHT {
  if (feature.startsWith("+")) return "cue";
  if (feature.startsWith("~")) return "concept";
  return feature.includes(" ") ? "pair" : "word";
}

/**
 * Learns what share of each feature's sightings belongs to each pattern. A report's evidence for a pattern is the
 * sum, over its features, of the square roots of those shares.
 */
export function learnEvidence(patterns: readonly Pattern[]): Model {
  const cues = [...new Set(patterns.flatMap((pattern) => pattern.cues))].map((cue) => ({ cue, parts: partsOf(cue) }));
  const featuresOf = (report: Report) => {
    const features = new Map(report.features);
    for (const { cue, parts } of cues) {
      const positions = meetCue(parts, report);
      if (positions) features.set(`+${cue}`, positions);
    }
    return features;
  };

  const sightings = new Map<string, Map<string, number>>();
  const see = (id: string, features: Iterable<string>, amount: number) => {
    for (const feature of features) {
      const counts = sightings.get(feature) ?? new Map<string, number>();
      sightings.set(feature, counts.set(id, (counts.get(id) ?? 0) + amount));
    }
  };
  for (const { id, symptoms, cues, name, description, checklist, examples } of patterns) {
    const scale = Math.min(MAX_SCALE, TYPICAL_SIZE / symptoms.length);
    for (const symptom of symptoms) see(id, featuresOf(readReport(symptom)).keys(), scale);
    for (const prose of [`${name}. ${description}`, checklist.join(" "), ...examples.map(({ story }) => story)]) {
      see(id, readReport(prose).features.keys(), PROSE);
    }
    for (const cue of cues) see(id, [`+${cue}`], CUE);
  }
  for (const text of noMatch) see(NO_PATTERN, featuresOf(readReport(text)).keys(), UNRELATED);

  const totalOf = (feature: string) => [...(sightings.get(feature)?.values() ?? [])].reduce((a, b) => a + b, DOUBT);
  const everywhere = TYPICAL_SIZE * (patterns.length + 2);
  const rarityOf = (feature: string) => Math.log(1 + everywhere / totalOf(feature)) / Math.log(1 + everywhere / DOUBT);

  const listed = new Set(patterns.flatMap(({ id, cues }) => cues.map((cue) => `${id}+${cue}`)));
  const weigh = (report: Report) => {
    const evidence = new Map<string, Evidence>();
    for (const [feature, positions] of featuresOf(report)) {
      const counts = sightings.get(feature) ?? new Map<string, number>();
      const total = totalOf(feature);
      for (const [id, count] of counts) {
        // That other patterns' symptoms meet a cue weakens it, but it speaks only for those that list it.
        if (kindOf(feature) === "cue" && !listed.has(id + feature)) continue;
        const entry = evidence.get(id) ?? { weight: 0, positions: [] };
        entry.weight += KIND_WEIGHT[kindOf(feature)] * Math.sqrt(count / total);
        if (count / total >= TELLING_SHARE) entry.positions.push(...positions);
        evidence.set(id, entry);
      }
    }
    return evidence;
  };
  return { weigh, rarityOf };
}
