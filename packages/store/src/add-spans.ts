import { sql } from "kysely";
import type { Engine } from "./engines/engine";
import type { PackedSpans } from "./pack";
import type { Db } from "./tables";

export interface SpanOptions {
  /** How long a trace that has its root span waits for stragglers. 200 by default. */
  settleMs?: number;
  /** How long a trace without a root span must go without new spans. 10,000 by default. */
  quietMs?: number;
  /** A trace that holds this much JSON takes no more spans, since it is diagnosed in memory. 256 MiB by default. */
  maxTraceBytes?: number;
}

export interface SpanCounts {
  added: number;
  duplicate: number;
  /** Their trace is full. */
  rejected: number;
}

export function addSpans(engine: Engine, batches: PackedSpans[], options: SpanOptions): Promise<SpanCounts> {
  // Every writer locks traces in the same order, so none waits for another in a circle.
  const ordered = batches.toSorted((a, b) => Number(a.traceId > b.traceId) - Number(a.traceId < b.traceId));

  return engine.write(async (tx) => {
    const counts = { added: 0, duplicate: 0, rejected: 0 };
    for (const batch of ordered) {
      const added = await addToTrace(engine, tx, batch, options);
      if (added === "full") {
        counts.rejected += batch.spanIds.length;
      } else {
        counts.added += added;
        counts.duplicate += batch.spanIds.length - added;
      }
    }
    return counts;
  });
}

async function addToTrace(
  engine: Engine,
  tx: Db,
  batch: PackedSpans,
  { settleMs = 200, quietMs = 10_000, maxTraceBytes = 256 * 2 ** 20 }: SpanOptions,
): Promise<number | "full"> {
  const trace_id = batch.traceId;
  const now = Date.now();
  // The update also locks the row, until the commit.
  const trace = await tx
    .insertInto("traces")
    .values({ trace_id, updated_at: now })
    .onConflict((conflict) => conflict.column("trace_id").doUpdateSet({ updated_at: now }))
    .returning(["revision", "has_root", "bytes"])
    .executeTakeFirstOrThrow();
  if (trace.bytes >= maxTraceBytes) return "full";

  const { numInsertedOrUpdatedRows: added } = await tx
    .insertInto("span_ids")
    .columns(["trace_id", "span_id"])
    // Without a `where`, SQLite takes `on conflict` for part of a join.
    .expression(sql`select ${trace_id}, value from ${engine.tableOf(batch.spanIds)} where true`)
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  if (!added) return 0;

  const revision = trace.revision + 1;
  await tx.insertInto("span_batches").values({ trace_id, revision, body: batch.body }).execute();
  const has_root = batch.hasRoot ? 1 : trace.has_root;
  const bytes = trace.bytes + batch.bytes;
  const delayMs = Math.round(has_root ? settleMs : quietMs);
  await tx
    .updateTable("traces")
    .set({ revision, has_root, bytes, due_at: now + delayMs })
    .where("trace_id", "=", trace_id)
    .execute();
  await engine.enqueue(tx, { traceId: trace_id, revision }, delayMs);
  return Number(added);
}
