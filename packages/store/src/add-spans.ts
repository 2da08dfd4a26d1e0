import type { Engine } from "./engines/engine";
import type { PackedSpan } from "./pack";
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

/** Keeps a statement within both databases' limits on parameters. */
const ROWS_PER_INSERT = 500;

export async function addSpans(engine: Engine, spans: PackedSpan[], options: SpanOptions): Promise<SpanCounts> {
  const traces = new Map<string, Map<string, PackedSpan>>();
  for (const span of spans) {
    const trace = traces.get(span.traceId) ?? new Map<string, PackedSpan>();
    traces.set(span.traceId, trace);
    if (!trace.has(span.spanId)) trace.set(span.spanId, span);
  }
  // Every writer locks traces in the same order, so none waits for another in a circle.
  const ordered = [...traces].sort(([a], [b]) => (a < b ? -1 : 1));

  return engine.write(async (tx) => {
    let added = 0;
    let rejected = 0;
    for (const [traceId, trace] of ordered) {
      const count = await addToTrace(engine, tx, traceId, trace, options);
      if (count === "full") rejected += trace.size;
      else added += count;
    }
    return { added, duplicate: spans.length - added - rejected, rejected };
  });
}

async function addToTrace(
  engine: Engine,
  tx: Db,
  trace_id: string,
  spans: Map<string, PackedSpan>,
  { settleMs = 200, quietMs = 10_000, maxTraceBytes = 256 * 2 ** 20 }: SpanOptions,
): Promise<number | "full"> {
  const now = Date.now();
  // The update also locks the row, until the commit.
  const trace = await tx
    .insertInto("traces")
    .values({ trace_id, updated_at: now })
    .onConflict((conflict) => conflict.column("trace_id").doUpdateSet({ updated_at: now }))
    .returning(["revision", "has_root", "bytes"])
    .executeTakeFirstOrThrow();
  if (trace.bytes >= maxTraceBytes) return "full";

  const rows = Array.from(spans, ([span_id, { body }]) => ({ trace_id, span_id, body }));
  const added: PackedSpan[] = [];
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    const inserted = await tx
      .insertInto("spans")
      .values(rows.slice(start, start + ROWS_PER_INSERT))
      .onConflict((conflict) => conflict.doNothing())
      .returning("span_id")
      .execute();
    added.push(...inserted.flatMap(({ span_id }) => spans.get(span_id) ?? []));
  }
  if (added.length === 0) return 0;

  const has_root = added.some((span) => span.isRoot) ? 1 : trace.has_root;
  const bytes = added.reduce((sum, span) => sum + span.bytes, trace.bytes);
  const revision = trace.revision + 1;
  const delayMs = Math.round(has_root ? settleMs : quietMs);
  await tx
    .updateTable("traces")
    .set({ revision, has_root, bytes, due_at: now + delayMs })
    .where("trace_id", "=", trace_id)
    .execute();
  await engine.enqueue(tx, { traceId: trace_id, revision }, delayMs);
  return added.length;
}
