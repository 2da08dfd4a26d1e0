import { openStore } from "@faultpath/store";
import { createDiagnoser } from "./diagnoser";
import { createErrorLog } from "./log-errors";
import type { WorkerOptions } from "./settings";
import { workQueue } from "./work-queue";

export interface Worker {
  /** The file, or the URL without its credentials. */
  database: string;
  /** Finishes the work under way. What is still queued stays in the database. */
  close(): Promise<void>;
}

/** Diagnoses the OTLP traces that servers put in the database. */
export async function startWorker(options: WorkerOptions): Promise<Worker> {
  const { db, onError = createErrorLog() } = options;
  const store = await openStore(db, { onError });
  const stop = workQueue(store, createDiagnoser(options), onError);
  return { database: store.name, close: () => stop().then(store.close) };
}
