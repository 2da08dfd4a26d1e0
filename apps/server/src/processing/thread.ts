import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { openProject, type ProjectOptions } from "@faultpath/pipeline/project";
import { createProcessor, type Processor } from "./processor";

/** Whichever file a bundler puts this module in is the one that a thread must load. */
export const THREAD_ENTRY = import.meta.url;

export interface ThreadData {
  faultpathProject: ProjectOptions;
}

export interface Reply {
  id: number;
  result?: unknown;
  error?: Error;
  /** An error loses its own properties between threads. */
  code?: string;
}

async function answerCalls(port: MessagePort, project: ProjectOptions): Promise<void> {
  const processor = createProcessor(await openProject(project));
  port.on("message", async ({ id, method, args }: { id: number; method: keyof Processor; args: unknown[] }) => {
    try {
      port.postMessage({ id, result: await Reflect.apply(processor[method], processor, args) } satisfies Reply);
    } catch (thrown) {
      const error: NodeJS.ErrnoException = thrown instanceof Error ? thrown : new Error(String(thrown));
      port.postMessage({ id, error, code: error.code } satisfies Reply);
    }
  });
}

const project = (workerData as Partial<ThreadData> | null)?.faultpathProject;
if (parentPort && project) void answerCalls(parentPort, project);
