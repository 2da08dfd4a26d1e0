import type { DebuggerStrategy } from "../knowledge/pattern-schema";
import type { Composition } from "../knowledge/schemas";
import type { Trajectory } from "../memory/trajectory-schema";

export type Confidence = "high" | "medium" | "low";

/** Yes, no, or not checked. */
export type Answer = boolean | null;

export interface Match {
  /** A pattern's id, or the id of a recorded bug that has no pattern. */
  id: string;
  name: string;
  confidence: Confidence;
  /** From 0 to 1. */
  score: number;
  matched_words: string[];
  quick_check: string;
  checklist: { question: string; answer: Answer }[];
  debugger: DebuggerStrategy | null;
  /** The recorded bug that this report resembles. */
  recorded: Trajectory | null;
}

export interface Classification {
  /** The primary match, then the secondary ones. Empty when nothing matches. */
  matches: Match[];
  compositions: Omit<Composition, "cues">[];
}

export interface ClassifyOptions {
  /** Answers to checklists by pattern id, in the order of the questions. */
  answers?: Readonly<Record<string, readonly Answer[]>>;
}

export interface SearchHit {
  trajectory: Trajectory;
  /** From 0 to 1. */
  score: number;
  matched_words: string[];
}
