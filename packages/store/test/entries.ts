import { packRun, unpackSpans } from "../src";

/** A small run with a diagnosis, as the store is given them. */
export function entry(
  id,
  {
    cause,
    signature = "",
    basis = "evidence",
    status = cause ? "failed" : "healthy",
    risk = 0,
    at,
    ask = "Hello",
    waste,
  } = {},
) {
  const steps = [{ kind: "user", content: ask, source: { message_index: 0 } }];
  return {
    input: { run: { id, format: "openai-chat", steps, ending: { state: "unknown" } } },
    diagnosis: {
      schema_version: 1,
      run: { id, source: "runs.jsonl", format: "openai-chat", steps: 1, ...(at && { started_at: at }) },
      status,
      risk,
      root_cause: cause ? { id: cause, signature, basis } : null,
      failures: cause ? [{ id: cause, title: cause, summary: "It went wrong", evidence: [] }] : [],
      waste: waste ?? { steps: 0 },
    },
  };
}

export const span = (traceId, spanId, isRoot = false) => ({ traceId, spanId, isRoot, body: spanId });

/** A diagnoser whose run tells which spans it saw. */
export const listSpans = async (spans, traceId) =>
  packRun(entry(traceId, { ask: unpackSpans(spans).join(" ") }), traceId);
