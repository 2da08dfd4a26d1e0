import type { Report, Stance } from "../text/read-report";
import { type Evidence, NO_PATTERN } from "./weigh-evidence";

export interface Candidate {
  id: string;
  score: number;
  positions: number[];
}

// These were set by five-fold cross-validation on the patterns' own symptoms and on fixtures/symptoms/dev.jsonl.
const TEMPERATURE = 1.2;
const TYPICAL_WORDS = 14;
const RIVAL = { least: 2.5, factor: 1.2, headStart: 1 };
const STANCE_DOUBT: Record<Stance, number> = { complaint: 0, neutral: 1, request: 4, "all-clear": 4 };
/** There is no match when "none of them" is this many times as likely as the best pattern. */
const NO_MATCH_ODDS = 5;
/** A runner-up needs this share of the best pattern's evidence. */
const RUNNER_UP = 0.38;

/** The patterns that a report may describe, best first. Their scores and that of "none of them" sum to at most 1. */
export function rankPatterns(report: Report, evidence: ReadonlyMap<string, Evidence>): Candidate[] {
  // A long text meets every pattern's words by chance, so its evidence counts for less, and a short one's for more.
  const dilution = Math.sqrt(Math.max(0.5, report.words.length / TYPICAL_WORDS));
  const strengthOf = (id: string) => (evidence.get(id)?.weight ?? 0) / dilution;
  const none =
    Math.max(RIVAL.least, strengthOf(NO_PATTERN) * RIVAL.factor + RIVAL.headStart) + STANCE_DOUBT[report.stance];

  const ranked = [...evidence]
    .filter(([id]) => id !== NO_PATTERN)
    .map(([id, { positions }]) => ({ id, positions, strength: strengthOf(id) }))
    .sort((a, b) => b.strength - a.strength);
  const best = ranked[0]?.strength ?? 0;
  const odds = (strength: number) => Math.exp((strength - best) / TEMPERATURE);
  // A guess gets no benefit of the doubt: one telling word in a sentence, or words that suit other texts better.
  const isGuess = (new Set(ranked[0]?.positions).size < 2 && report.words.length > 3) || strengthOf(NO_PATTERN) > best;
  if (odds(none) > (isGuess ? 1 : NO_MATCH_ODDS)) return [];

  const total = ranked.reduce((sum, { strength }) => sum + odds(strength), odds(none));
  return ranked
    .filter(({ strength, positions }) => strength >= best * RUNNER_UP && positions.length > 0)
    .map(({ id, positions, strength }) => ({ id, positions, score: odds(strength) / total }));
}
