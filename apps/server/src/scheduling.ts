import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const SLICE_MS = 20;

/** Returns a function to await between pieces of a long job. It lets other requests in every few milliseconds. */
export function createPacer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await nextTurn();
    sliceStart = performance.now();
  };
}

/**
 * Calls `step` again and again, each time after the milliseconds that it returned, or a second after it threw.
 * Returns a function that stops it, and waits for the step under way.
 */
export function repeat(step: (signal: AbortSignal) => Promise<number>, onError: (error: Error) => void) {
  const stopper = new AbortController();
  const { signal } = stopper;
  const finished = (async () => {
    while (!signal.aborted) {
      const pause = await step(signal).catch((error) => {
        onError(error);
        return 1000;
      });
      await sleep(pause, undefined, { signal }).catch(() => {});
    }
  })();
  return (): Promise<void> => {
    stopper.abort();
    return finished;
  };
}
