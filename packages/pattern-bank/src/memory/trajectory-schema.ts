import { z } from "zod";
import { patternId } from "../knowledge/pattern-schema";

const text = z.string().trim().min(1);

export const newTrajectorySchema = z.strictObject({
  domain: text.describe("The subsystem whose catalog takes the entry, such as billing or voice-pipeline"),
  title: text.optional().describe("One line. The default is the start of the symptom"),
  symptom: text.describe("What was seen, in the words of someone who did not yet know the cause"),
  root_cause: text,
  fix: text,
  key_insight: text.optional().describe("What would have found it sooner"),
  pattern: patternId.optional().describe("The pattern that it is a case of, such as P03"),
  date: z.iso.date("expected a date such as 2026-01-31").optional().describe("The default is today"),
});

export type NewTrajectory = z.input<typeof newTrajectorySchema>;

/** One solved bug: an entry of a domain catalog. */
export interface Trajectory extends NewTrajectory {
  /** The catalog's folder and the file's name, such as `billing/2026-01-31-receipts-sent-twice`. */
  id: string;
  title: string;
  /** `example` marks the worked examples that come with the bank. */
  scope: "project" | "user" | "example";
  file?: string;
}
