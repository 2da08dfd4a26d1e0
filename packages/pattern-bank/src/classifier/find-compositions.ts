import { compositions } from "../generated/compositions";
import type { Report } from "../text/read-report";
import type { Classification, Match } from "./classification";
import { meetCue, partsOf } from "./cue";

/** A composition applies when its signal is in the report and one of its patterns matched, or when all are likely. */
export function findCompositions(report: Report, matches: readonly Match[]): Classification["compositions"] {
  const matched = (id: string) => matches.some((match) => match.id === id);
  const likely = (id: string) => matches.some((match) => match.id === id && match.score >= 0.25);
  return compositions.flatMap(({ cues, ...composition }) => {
    const signalled = composition.patterns.some(matched) && cues.some((cue) => meetCue(partsOf(cue), report));
    return signalled || composition.patterns.every(likely) ? [composition] : [];
  });
}
