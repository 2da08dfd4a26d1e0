import { createHash } from "node:crypto";
import { compress, indexable, summable } from "./columns";
import type { DiagnosedInput, ListedRun, Mark } from "./documents";
import type { Engine } from "./engines/engine";
import { searchWords } from "./search-words";
import type { Db } from "./tables";

const EARLIEST = Date.UTC(2000, 0);

export async function saveRuns(
  engine: Engine,
  entries: DiagnosedInput[],
): Promise<{ created: number; runs: ListedRun[] }> {
  const prepared = entries.map((entry) => ({ diagnosis: entry.diagnosis, record: toRecord(entry) }));
  return engine.write(async (tx) => {
    const saved = { created: 0, runs: [] as ListedRun[] };
    for (const { diagnosis, record } of prepared) {
      const { created, ...receipt } = await upsertRun(engine, tx, record);
      if (created) saved.created++;
      saved.runs.push({ ...diagnosis, key: record.key, ...receipt });
    }
    return saved;
  });
}

/**
 * Does the costly part of saving, outside the transaction. An upload is keyed by its content, so that a repeat
 * is one run and a reused id is two. A trace's run is keyed by its ids, since its content grows.
 */
export function toRecord(entry: DiagnosedInput, traceId?: string) {
  const { run, status, risk, root_cause, waste } = entry.diagnosis;
  const input = Buffer.from(JSON.stringify(entry.input));
  const identity = traceId === undefined ? input : JSON.stringify([traceId, run.id]);
  const now = Date.now();
  // A wrong clock, or a wrong unit, would stretch every trend.
  const startedAt = run.started_at && run.started_at >= EARLIEST && run.started_at < now ? run.started_at : undefined;
  return {
    key: createHash("sha256").update(identity).digest("hex").slice(0, 24),
    now,
    summary: {
      run_id: indexable(run.id),
      trace_id: traceId ?? null,
      format: indexable(run.format),
      status,
      risk,
      root_cause: root_cause && indexable(root_cause.id),
      signature: root_cause && indexable(root_cause.signature),
      wasted_steps: summable(waste.steps),
      wasted_tokens: summable(waste.tokens),
      ...(startedAt && { at: Math.floor(startedAt) }),
    },
    documents: { diagnosis: JSON.stringify(entry.diagnosis), input: compress(input) },
    words: searchWords(entry, traceId),
  };
}

export type RunRecord = ReturnType<typeof toRecord>;

/** A run that is already there takes the new diagnosis, and keeps its place, its time of arrival and its mark. */
export async function upsertRun(
  engine: Engine,
  tx: Db,
  { key, now, summary, documents, words }: RunRecord,
): Promise<{ created: boolean; received_at: number; mark: Mark | null }> {
  const inserted = await tx
    .insertInto("runs")
    .values({ key, received_at: now, at: now, ...summary })
    .onConflict((conflict) => conflict.column("key").doNothing())
    .returning("seq")
    .executeTakeFirst();
  if (inserted) {
    await tx
      .insertInto("documents")
      .values({ seq: inserted.seq, ...documents })
      .execute();
    await engine.indexWords(tx, inserted.seq, words);
    return { created: true, received_at: now, mark: null };
  }

  const { seq, received_at } = await tx
    .updateTable("runs")
    .set(summary)
    .where("key", "=", key)
    .returning(["seq", "received_at"])
    .executeTakeFirstOrThrow();
  await tx.updateTable("documents").set(documents).where("seq", "=", seq).execute();
  await engine.indexWords(tx, seq, words);
  const marked = await tx.selectFrom("marks").select("mark").where("seq", "=", seq).executeTakeFirst();
  return { created: false, received_at, mark: marked ? JSON.parse(marked.mark) : null };
}
