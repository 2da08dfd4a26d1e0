import { sql } from "kysely";
import { decompress, indexable } from "./columns";
import type { DiagnosedInput } from "./documents";
import type { Engine, Job } from "./engines/engine";
import { type RunRecord, toRecord, upsertRun } from "./save-runs";
import { reasonOf } from "./store-error";
import type { Db } from "./tables";

/** Turns the bodies of a trace's spans into its runs: none, if it is no agent's trace. */
export type TraceDiagnoser = (spans: unknown[], traceId: string) => DiagnosedInput[] | Promise<DiagnosedInput[]>;

export interface Backlog {
  /** Traces that are owed a diagnosis. */
  pending: number;
  /** Those of them that are only waiting for a worker. */
  due: number;
}

type Outcome = Job & ({ records: RunRecord[] } | { error: string });

const BATCH = 16;

export function diagnoseDueTraces(engine: Engine, diagnose: TraceDiagnoser): Promise<number> {
  return engine.takeJobs(BATCH, async (jobs) => {
    const outcomes: Outcome[] = [];
    for (const job of jobs) {
      const spans = await spansToDiagnose(engine.db, job);
      if (spans) outcomes.push(await attempt(job, spans, diagnose));
    }
    await Promise.all(outcomes.map((outcome) => engine.write((tx) => saveOutcome(engine, tx, outcome))));
  });
}

/** Nothing if the job is done already, or newer spans have brought a job of their own. */
async function spansToDiagnose(db: Db, { traceId, revision }: Job): Promise<Uint8Array[] | undefined> {
  const rows = await db
    .selectFrom("traces")
    .innerJoin("spans", "spans.trace_id", "traces.trace_id")
    .select("body")
    .where("traces.trace_id", "=", traceId)
    .where("revision", "=", revision)
    .where("diagnosed_revision", "<", revision)
    .orderBy("span_id")
    .execute();
  return rows.length > 0 ? rows.map((row) => row.body) : undefined;
}

async function attempt(job: Job, spans: Uint8Array[], diagnose: TraceDiagnoser): Promise<Outcome> {
  try {
    const entries = await diagnose(spans.map(decompress), job.traceId);
    return { ...job, records: entries.map((entry) => toRecord(entry, job.traceId)) };
  } catch (error) {
    // Diagnosis is deterministic, so trying again would only block the queue.
    return { ...job, error: indexable(reasonOf(error)) };
  }
}

async function saveOutcome(engine: Engine, tx: Db, outcome: Outcome): Promise<void> {
  const { traceId, revision } = outcome;
  const { numUpdatedRows } = await tx
    .updateTable("traces")
    .set({
      diagnosed_revision: revision,
      due_at: sql`case when revision > ${revision} then due_at end`,
      error: "error" in outcome ? outcome.error : null,
    })
    .where("trace_id", "=", traceId)
    .where("diagnosed_revision", "<", revision)
    .where("revision", ">=", revision)
    .executeTakeFirst();
  // No row means that another worker got as far or further, or that the trace was deleted.
  if (!numUpdatedRows || "error" in outcome) return;

  for (const record of outcome.records) await upsertRun(engine, tx, record);
  // Late spans can join what looked like several runs into one.
  await tx
    .deleteFrom("runs")
    .where("trace_id", "=", traceId)
    .where("key", "not in", ["", ...outcome.records.map((record) => record.key)])
    .where("seq", "not in", tx.selectFrom("marks").select("marks.seq"))
    .execute();
}

export function retryFailedTraces(engine: Engine): Promise<number> {
  return engine.write(async (tx) => {
    const jobs = await tx
      .updateTable("traces")
      .set({ revision: sql`revision + 1`, due_at: Date.now(), error: null })
      .where("error", "is not", null)
      .returning(["trace_id as traceId", "revision"])
      .execute();
    for (const job of jobs) await engine.enqueue(tx, job, 0);
    return jobs.length;
  });
}

export function backlog(db: Db): Promise<Backlog> {
  return db
    .selectFrom("traces")
    .select([
      sql<number>`count(*)`.as("pending"),
      sql<number>`count(*) filter (where due_at <= ${Date.now()})`.as("due"),
    ])
    .where("due_at", "is not", null)
    .executeTakeFirstOrThrow();
}
