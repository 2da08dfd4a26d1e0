import type { Store } from "@faultpath/store";
import type { Diagnoser } from "./diagnoser";
import { createPacer, repeat } from "./scheduling";

const POLL_MS = 100;

/** Diagnoses traces as they fall due. Returns a function that stops it. */
export function workQueue(store: Store, diagnoser: Diagnoser, onError: (error: Error) => void): () => Promise<void> {
  let retried = false;
  return repeat(async () => {
    // A restart may have brought the release, or the pack, that mends them.
    if (!retried) await store.retryFailedTraces();
    retried = true;

    const pace = createPacer();
    const taken = await store.diagnoseDueTraces(async (spans, traceId) => {
      await pace();
      try {
        return diagnoser.trace(spans);
      } catch (error) {
        const detail = error instanceof Error ? error.stack : String(error);
        onError(new Error(`Trace ${traceId} is kept, but could not be diagnosed: ${detail}`, { cause: error }));
        throw error;
      }
    });
    return taken > 0 ? 0 : POLL_MS;
  }, onError);
}
