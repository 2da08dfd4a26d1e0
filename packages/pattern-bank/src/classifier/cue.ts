import { BankError } from "../bank-error";
import { vocabulary } from "../generated/vocabulary";
import type { Report } from "../text/read-report";
import { stemOf } from "../text/tokenize";

/** The features that a cue such as `~duplicate + webhook` asks for. */
export const partsOf = (cue: string): string[] =>
  cue.split(/[\s+]+/).map((part) => (part.startsWith("~") ? part : stemOf(part.toLowerCase())));

/** The positions of the words that meet a cue, if the report has all of its parts. */
export function meetCue(parts: readonly string[], report: Report): number[] | undefined {
  if (!parts.every((part) => report.features.has(part))) return undefined;
  return parts.flatMap((part) => report.features.get(part) ?? []);
}

/** Refuses a cue that names an unknown concept, since it could never be met. */
export function checkCues(cues: readonly string[]): void {
  const concepts = [...Object.keys(vocabulary.effects), ...Object.keys(vocabulary.topics)].map((name) => `~${name}`);
  for (const cue of cues) {
    const unknown = partsOf(cue).find((part) => part.startsWith("~") && !concepts.includes(part));
    if (unknown) throw new BankError(`the cue "${cue}" names ${unknown}, which is no concept. Use a plain word`);
  }
}
