import * as z from "zod";
import type { Places } from "./places";
import { readJson, writeJson } from "./stored-json";

export const fixTypeSchema = z.enum(["prompt_patch", "config_patch", "guard_patch", "workflow_patch"]);
const decision = z.enum(["keep", "review", "rollback"]);

const change = z.looseObject({
  id: z.string(),
  /** `applying` and `undoing` are written before the policy is touched, so that a crash can be cleared up. */
  state: z.enum(["applying", "applied", "undoing", "rolled_back"]),
  by: z.enum(["gate", "person"]),
  at: z.string(),
  fixes: z.array(z.looseObject({ id: z.string(), target_failure: z.string(), fix_type: fixTypeSchema })),
  /** Relative to the root, with forward slashes. */
  file: z.string(),
  /** The policy's whole text. Null if there was no file. */
  before: z.string().nullable(),
  after: z.string(),
});

const outcome = z.looseObject({
  fix_id: z.string(),
  target_failure: z.string(),
  fix_type: fixTypeSchema,
  source: z.enum(["replay", "runner", "person"]),
  decision,
  failures_mitigated: z.number().min(0),
  observed_on: z.array(z.string()),
});

const run = z.looseObject({
  input: z.string(),
  root: z.string().nullable(),
  failure_count: z.number().min(0),
  fix_ids: z.array(z.string()),
  gate_score: z.number().nullable(),
  applied: z.array(z.string()),
  change: z.string().optional(),
  auto_apply: decision.optional(),
  hard_regression: z.boolean().optional(),
  label: z
    .looseObject({
      failed: z.boolean(),
      findings: z.array(z.looseObject({ failure: z.string(), confidence: z.number(), threshold: z.number() })),
    })
    .optional(),
});

const history = z.looseObject({
  version: z.literal(1),
  changes: z.array(change),
  rejected: z.array(z.string()),
  outcomes: z.array(outcome),
  runs: z.array(run),
});

/** All that faultpath has done in one project, oldest first. It is one file, so that one rename commits a step. */
export type History = z.infer<typeof history>;
export type Change = z.infer<typeof change>;
export type StoredOutcome = z.infer<typeof outcome>;
export type StoredRun = z.infer<typeof run>;

export async function readHistory(places: Places): Promise<History> {
  return (await readJson(places.history, history)) ?? { version: 1, changes: [], rejected: [], outcomes: [], runs: [] };
}

export const writeHistory = (places: Places, data: History) => writeJson(places.history, data);

export const lastChangeOf = (data: History, fixId: string) =>
  data.changes.findLast(({ fixes }) => fixes.some((fix) => fix.id === fixId));

/** Adds the outcomes that say something new, so that repeating an evaluation does not grow the file. */
export function addOutcomes(data: History, outcomes: StoredOutcome[]): void {
  for (const next of outcomes) {
    const alike = data.outcomes.filter(
      (past) => past.fix_id === next.fix_id && past.source === next.source && past.decision === next.decision,
    );
    const seen = new Set(alike.flatMap((past) => past.observed_on));
    const fresh = next.observed_on.filter((digest) => !seen.has(digest));
    if (fresh.length > 0) data.outcomes.push({ ...next, observed_on: fresh });
  }
}
