import type { Expression } from "kysely";
import type { Db } from "../tables";

export interface Job {
  traceId: string;
  revision: number;
}

/** All that differs between the databases. */
export interface Engine {
  db: Db;
  /** Runs `work` in a transaction, perhaps more than once, and resolves when that is durable. */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T>;
  indexWords(tx: Db, seq: number, words: string[]): Promise<void>;
  /** A subquery for the runs that have all of the words, the last of which may be the beginning of one. */
  runsWithWords(words: string[]): Expression<number>;
  enqueue(tx: Db, job: Job, delayMs: number): Promise<void>;
  /** Passes up to `limit` due jobs to `handle` and counts them. If it throws, or the process dies, they come again. */
  takeJobs(limit: number, handle: (jobs: Job[]) => Promise<void>): Promise<number>;
  close(): Promise<void>;
}
