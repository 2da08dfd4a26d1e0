import { parentPort, Worker, workerData } from "node:worker_threads";
import type { Batch } from "@faultpath/formats";
import type { Diagnosis } from "../diagnosis";
import { openProject, type Project } from "../project";
import { type BatchSettings, diagnoseBatch } from "./diagnose-batch";

type Result = Diagnosis[] | undefined;

/** A worker is given this many batches at a time, so that it never waits while the main thread is busy. */
const QUEUED = 4;
/** A low ceiling makes V8 collect early. A worker that meets it dies, and its batches are read in order. */
const HEAP = { maxYoungGenerationSizeMb: 16, maxOldGenerationSizeMb: 256 };

/** Shares batches between `jobs - 1` workers and the main thread, which takes one whenever they all have enough. */
export function startThreads(jobs: number, project: Project, settings: BatchSettings) {
  const workers = Array.from({ length: jobs - 1 }, () => startWorker(settings));
  return {
    ahead: 2 * QUEUED * jobs,
    async read(batch: Batch): Promise<Result> {
      const free = workers.find(({ hasRoom }) => hasRoom());
      return free ? free.read(batch) : diagnoseBatch(batch, project, settings);
    },
    stop: () => Promise.all(workers.map(({ worker }) => worker.terminate())),
  };
}

function startWorker(settings: BatchSettings) {
  // The count is shared memory, since the main thread is too busy to hear the replies as they come.
  const unfinished = new Int32Array(new SharedArrayBuffer(4));
  // This module is the worker's script too, which holds whether it is bundled or installed.
  const worker = new Worker(new URL(import.meta.url), {
    workerData: { faultpathSettings: settings, unfinished },
    resourceLimits: HEAP,
  });
  const waiting: ((result: Result) => void)[] = [];
  let alive = true;
  worker.on("message", (result: Result) => waiting.shift()?.(result));
  // A worker that dies costs only time: its batches are read in order instead.
  worker.on("error", () => {});
  worker.on("exit", () => {
    alive = false;
    for (const settle of waiting.splice(0)) settle(undefined);
  });
  const read = (batch: Batch) => {
    Atomics.add(unfinished, 0, 1);
    worker.postMessage(batch);
    return new Promise<Result>((settle) => waiting.push(settle));
  };
  return { worker, read, hasRoom: () => alive && Atomics.load(unfinished, 0) < QUEUED };
}

async function serve(settings: BatchSettings, unfinished: Int32Array): Promise<void> {
  const project = await openProject(settings.project);
  parentPort?.on("message", (batch: Batch) => {
    parentPort?.postMessage(diagnoseBatch(batch, project, settings));
    Atomics.sub(unfinished, 0, 1);
  });
}

if (workerData?.faultpathSettings) void serve(workerData.faultpathSettings, workerData.unfinished);
