import { Worker } from "node:worker_threads";
import type { ProjectOptions } from "@faultpath/pipeline/project";
import type { Processor } from "./processor";
import { type Reply, THREAD_ENTRY, type ThreadData } from "./thread";

interface Thread {
  /** Calls under way, by their number. */
  waiting: Map<number, (reply: Reply | Error) => void>;
  worker: Worker;
}

/**
 * A processor that works on other threads. An atlas may hold code and so cannot be sent: each thread opens the project.
 * Idle threads do not keep the process alive, so there is nothing to close.
 */
export function createThreadPool(size: number, project: ProjectOptions): Processor {
  const threads = new Set<Thread>();
  let calls = 0;
  let retries: Promise<unknown> = Promise.resolve();

  function spawn(): void {
    const workerData: ThreadData = { faultpathProject: project };
    const thread: Thread = { waiting: new Map(), worker: new Worker(new URL(THREAD_ENTRY), { workerData }) };
    const die = (error: Error) => {
      threads.delete(thread);
      for (const settle of thread.waiting.values()) settle(error);
    };
    thread.worker
      .on("message", (reply: Reply) => thread.waiting.get(reply.id)?.(reply))
      .on("error", (cause) => die(new Error(`A thread failed: ${cause.message}`, { cause })))
      .on("exit", (code) => die(new Error(`A thread exited with code ${code}.`)))
      .unref();
    threads.add(thread);
  }

  /** Resolves with an error if the thread died. */
  function send(method: keyof Processor, args: unknown[]): Promise<Reply | Error> {
    while (threads.size < size) spawn();
    const { waiting, worker } = [...threads].reduce((a, b) => (b.waiting.size < a.waiting.size ? b : a));
    const id = calls++;
    return new Promise((resolve) => {
      waiting.set(id, (reply) => {
        waiting.delete(id);
        if (waiting.size === 0) worker.unref();
        resolve(reply);
      });
      worker.ref();
      worker.postMessage({ id, method, args });
    });
  }

  async function call<T>(method: keyof Processor, args: unknown[]): Promise<T> {
    let reply = await send(method, args);
    if (reply instanceof Error) {
      // One call killed the thread, as by using up its memory. Taken one at a time, the others get through.
      const retry = retries.then(() => send(method, args));
      retries = retry.then(() => {});
      reply = await retry;
    }
    if (reply instanceof Error) throw reply;
    if (reply.error) throw Object.assign(reply.error, reply.code && { code: reply.code });
    return reply.result as T;
  }

  while (threads.size < size) spawn();
  return {
    diagnoseUpload: (...args) => call("diagnoseUpload", args),
    readSpans: (...args) => call("readSpans", args),
    diagnoseTrace: (...args) => call("diagnoseTrace", args),
  };
}
