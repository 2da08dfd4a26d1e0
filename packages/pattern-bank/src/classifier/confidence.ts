import type { Stance } from "../text/read-report";
import type { Answer, Confidence } from "./classification";

const HIGH = 0.75;
const MEDIUM = 0.4;
/** What a checklist of all yes, and of all no, multiplies the odds by. A no says more, as each question is a must. */
const ALL_YES = 64;
const ALL_NO = 1 / 125;
/** Words alone never make a pattern so sure, or so unlikely, that looking at the code cannot change it. */
const SURE = 0.95;

/** A text that names no fault is never a sure match, and one that reports no bug is never more than a hint. */
export const CEILING: Record<Stance, number> = {
  complaint: 1,
  neutral: HIGH - 0.01,
  request: MEDIUM - 0.01,
  "all-clear": MEDIUM - 0.01,
};

export function confidenceOf(score: number): Confidence {
  if (score >= HIGH) return "high";
  return score >= MEDIUM ? "medium" : "low";
}

/** The score once a checklist of `questions` has these answers. It is 0 if every answer is no. */
export function applyAnswers(score: number, answers: readonly Answer[], questions: number): number {
  const yes = answers.filter((answer) => answer === true).length;
  const no = answers.filter((answer) => answer === false).length;
  if (no === questions) return 0;
  const capped = Math.min(SURE, score);
  if (yes + no === 0) return capped;
  const prior = Math.max(1 - SURE, capped);
  const odds = (prior / (1 - prior)) * ALL_YES ** (yes / questions) * ALL_NO ** (no / questions);
  return odds / (1 + odds);
}
