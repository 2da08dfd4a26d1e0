import type { Diagnosis } from "@faultpath/pipeline";
import { indexable, summable } from "./columns";
import type { ListedRun, Mark } from "./documents";
import type { Engine } from "./engines/engine";
import type { PackedRun } from "./pack";
import type { Db } from "./tables";

const EARLIEST = Date.UTC(2000, 0);

export function saveRuns(engine: Engine, runs: PackedRun[]): Promise<{ created: number; runs: ListedRun[] }> {
  return engine.write(async (tx) => {
    const saved = { created: 0, runs: [] as ListedRun[] };
    for (const run of runs) {
      const { created, diagnosis, ...receipt } = await upsertRun(engine, tx, run, null);
      if (created) saved.created++;
      saved.runs.push({ ...diagnosis, key: run.key, ...receipt });
    }
    return saved;
  });
}

/** A run that is already there takes the new diagnosis, and keeps its place, its time of arrival and its mark. */
export async function upsertRun(
  engine: Engine,
  tx: Db,
  { key, diagnosis, input, words, outcome }: PackedRun,
  trace_id: string | null,
): Promise<{ created: boolean; diagnosis: Diagnosis; received_at: number; mark: Mark | null }> {
  const now = Date.now();
  const summary = { ...summaryOf(diagnosis, now), trace_id, outcome };
  const documents = { diagnosis: JSON.stringify(diagnosis), input };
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
    return { created: true, diagnosis, received_at: now, mark: null };
  }

  // An update, so that the row is locked while the rest is decided.
  const { seq, received_at, ...stored } = await tx
    .updateTable("runs")
    .set({ trace_id })
    .where("key", "=", key)
    .returning(["seq", "received_at", "outcome"])
    .executeTakeFirstOrThrow();
  const marked = await tx.selectFrom("marks").select("mark").where("seq", "=", seq).executeTakeFirst();
  const receipt = { created: false, received_at, mark: marked ? JSON.parse(marked.mark) : null };
  if (stored.outcome && !outcome) {
    const kept = await tx.selectFrom("documents").select("diagnosis").where("seq", "=", seq).executeTakeFirstOrThrow();
    return { ...receipt, diagnosis: JSON.parse(kept.diagnosis) };
  }
  await tx.updateTable("runs").set(summary).where("seq", "=", seq).execute();
  await tx.updateTable("documents").set(documents).where("seq", "=", seq).execute();
  await engine.indexWords(tx, seq, words);
  return { ...receipt, diagnosis };
}

function summaryOf({ run, status, risk, root_cause, waste }: Diagnosis, now: number) {
  const { started_at = 0 } = run;
  return {
    run_id: indexable(run.id),
    format: indexable(run.format),
    status,
    risk,
    root_cause: root_cause && indexable(root_cause.id),
    signature: root_cause && indexable(root_cause.signature),
    basis: root_cause?.basis ?? null,
    wasted_steps: summable(waste.steps),
    wasted_tokens: summable(waste.tokens),
    // A wrong clock, or a wrong unit, would stretch every trend.
    ...(started_at >= EARLIEST && started_at < now && { at: Math.floor(started_at) }),
  };
}
