import { z } from "zod";
import { patternId } from "./pattern-schema";

const text = z.string().trim().min(1);
const list = z.array(text).min(1);
const tierId = z.enum(["L1", "L2", "L3", "L4"]);
const commaSeparated = text.transform((value) => value.split(/,\s*/));

export const compositionSchema = z.strictObject({
  id: text,
  name: text,
  patterns: z.array(patternId).min(2),
  signal: text,
  amplification: text,
  investigation: list,
  cues: list,
});

export const tierSchema = z.strictObject({ id: tierId, scope: text, time_budget: text, example: text, approach: text });

export const vocabularySchema = z.strictObject({
  stop_words: commaSeparated,
  forms: z.record(text, commaSeparated),
  unstemmed: commaSeparated,
  effects: z.record(text, commaSeparated),
  topics: z.record(text, commaSeparated),
});

export const scenarioSchema = z.strictObject({
  id: text,
  name: text,
  tier: tierId,
  patterns: z.array(patternId).min(1),
  symptom: text,
  architecture: text,
  red_herrings: z.array(z.strictObject({ lead: text, why_not: text })).min(1),
  investigation: list,
  root_cause: text,
  blast_radius: text,
  /** Edits to the scenario's files. Each `find` occurs exactly once in its file. */
  solution: z.array(z.strictObject({ file: text, why: text, find: text, replace: text })).min(1),
});

export const postmortemSchema = z.strictObject({
  id: text,
  title: text,
  duration: text,
  impact: text,
  patterns: z.array(patternId).min(1),
  summary: text,
  timeline: z.array(z.strictObject({ at: text, event: text })).min(1),
  false_leads: list,
  root_cause: text,
  blast_radius: text,
  fix: text,
  systemic_mitigation: list,
});

export type Composition = z.output<typeof compositionSchema>;
export type Tier = z.output<typeof tierSchema>;
/** @generatedUse scripts/generate.ts types the compiled vocabulary with it. */
export type Vocabulary = z.output<typeof vocabularySchema>;
export type Postmortem = z.output<typeof postmortemSchema>;
export type Scenario = z.output<typeof scenarioSchema> & { files: Record<string, string> };
