import { diagnosisSchema } from "@faultpath/pipeline/schema";
import { z } from "@hono/zod-openapi";

const time = z.int().describe("Milliseconds since the epoch.");

export const status = diagnosisSchema.shape.status;

export const perStatus = <T extends z.ZodType>(value: T) =>
  z.object({ failed: value, degraded: value, healthy: value, unknown: value });

export const diagnosis = diagnosisSchema.meta({ ...diagnosisSchema.meta(), id: "Diagnosis" });

export const judgement = z.strictObject({
  verdict: z.enum(["right", "wrong"]),
  outcome: z.enum(["ok", "failed"]).optional().describe("How the run really ended."),
  root_cause: z.string().min(1).max(200).optional().describe("The id of the true root cause."),
  step: z.int().min(1).optional().describe("Where the mistake was made, from 1."),
  reason: z.string().max(4000).optional(),
});

export const mark = z
  .object({
    ...judgement.shape,
    marked_at: time,
    not_root_cause: z.string().optional().describe("The root cause that was marked wrong."),
    message_index: z.int().optional(),
    span_id: z.string().optional(),
    agent: z.string().optional(),
  })
  .openapi("Mark");

export const receipt = z.object({
  key: z.string().describe("Unique on this server, which `run.id` need not be."),
  received_at: time,
  mark: z.union([mark, z.null()]),
});

export const listedRun = z.object({ ...diagnosisSchema.shape, ...receipt.shape }).openapi("ListedRun");

export const keyParameter = z.object({
  key: z.string().describe("A run's key, or else its id if no other run has it."),
});

const instant = z
  .string()
  .transform((text) =>
    /^\d+$/.test(text) ? Number(text) : /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : Number.NaN,
  )
  .refine((ms) => ms >= 0 && ms < 1e14, "expected an ISO 8601 time, or milliseconds since the epoch");

export const period = {
  since: instant.optional().describe("An ISO 8601 time, or milliseconds since the epoch."),
  until: instant.optional().describe("As `since`. Runs at this very time are left out."),
};

export const group = { root_cause: z.string().optional(), signature: z.string().optional() };

export const page = (maxLimit: number) => ({
  limit: z.coerce.number().int().min(0).max(maxLimit).default(50),
  offset: z.coerce.number().int().min(0).default(0),
});

const error = z.object({ error: z.object({ code: z.string(), message: z.string() }) }).openapi("Error");

export const json = <T extends z.ZodType>(description: string, schema: T) => ({
  description,
  content: { "application/json": { schema } },
});

export const bytes = (...types: string[]) =>
  Object.fromEntries(types.map((type) => [type, { schema: { type: "string", format: "binary" } as const }]));

export const refusals = { default: json("A refusal. 429 and 503 come with Retry-After.", error) };
