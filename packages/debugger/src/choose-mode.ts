import type { Classifier, Pattern } from "@faultpath/pattern-bank";
import { DebuggerError } from "./error";
import type { Mode } from "./evidence";

/** A pattern that is named is to be confirmed. Otherwise the classifier's confidence in the symptom decides. */
export function chooseMode(
  bank: Pick<Classifier, "classify"> & { patterns: readonly Pattern[] },
  { patternId, symptom }: { patternId?: string; symptom?: string },
): { mode: Mode; pattern?: Pattern } {
  const withId = (wanted: string) => bank.patterns.find(({ id }) => id === wanted.toUpperCase());
  if (patternId !== undefined) {
    const pattern = withId(patternId);
    if (pattern) return { mode: "confirm", pattern };
    throw new DebuggerError(
      `there is no pattern ${patternId}. Give an id such as P03, or describe the symptom instead.`,
    );
  }
  const match = symptom ? bank.classify(symptom).matches.find(({ id }) => withId(id)) : undefined;
  if (!match) return { mode: "explore" };
  return { mode: match.confidence === "high" ? "confirm" : "investigate", pattern: withId(match.id) };
}
