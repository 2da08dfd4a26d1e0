import { z } from "zod";
import { patternId } from "../knowledge/pattern-schema";

const text = z.string().trim().min(1);

const STEPS = ["pattern_check", "reproduce", "hypothesize", "isolate", "diagnose", "fix", "record"] as const;

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

export const sessionEventSchema = z.discriminatedUnion("type", [
  event("check", {
    pattern: text.describe("The pattern or recorded bug that was checked"),
    applies: z.boolean(),
    note: text.optional().describe("If it applies: the root cause as it is in this code"),
  }),
  event("reproduce", { note: text.describe("How to make the bug happen") }),
  event("hypothesize", { causes: z.array(text).min(1).describe("Two or three causes, the likeliest first") }),
  event("attempt", {
    note: text.describe("What was tried, and what happened"),
    progress: z.boolean().describe("Whether it narrowed the bug down"),
    hypothesis: z.int().min(1).optional().describe("The rank of the hypothesis that it tested"),
    verdict: z.enum(["confirmed", "refuted"]).optional(),
  }),
  event("replan", { strategy: text.describe("A strategy that has not been used yet") }),
  event("isolate", { note: text.describe("Where the bug is") }),
  event("diagnose", { root_cause: text, pattern: patternId.optional() }),
  event("fix", { note: text.describe("The change that fixed it") }),
  event("finish", {
    domain: text.describe("The catalog that takes the trajectory"),
    title: text.optional(),
    key_insight: text.optional(),
  }),
  event("abandon", { note: text.describe("Why the investigation ends unsolved") }),
]);

export const sessionSchema = z.strictObject({
  version: z.literal(1),
  id: text,
  started_at: z.iso.datetime(),
  symptom: text,
  /** What the classifier made of the symptom at the start, less what has been ruled out since. */
  matches: z.array(z.strictObject({ id: text, name: text, confidence: z.enum(["high", "medium", "low"]) })),
  /** The step to do next. */
  step: z.enum([...STEPS, "done", "abandoned"]),
  /** In rank order. */
  hypotheses: z.array(z.strictObject({ cause: text, status: z.enum(["open", "confirmed", "refuted"]) })),
  attempts_without_progress: z.int().min(0),
  stopped: z.boolean(),
  pattern: text.optional(),
  root_cause: text.optional(),
  fix: text.optional(),
  /** The id of the trajectory that finishing recorded. */
  trajectory: text.optional(),
  /** Everything that was reported, attempts and strategies included, in order. */
  events: z.array(sessionEventSchema),
});

export type SessionEvent = z.output<typeof sessionEventSchema>;
export type Session = z.output<typeof sessionSchema>;
