import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openProject } from "@faultpath/pipeline/project";
import { SettingsError } from "../settings";
import { startServer } from "../start-server";
import { startWorker, type Worker } from "../start-worker";

interface WorkerFlags {
  db?: string;
  policy?: string;
  atlas?: string[];
  allowPackCode?: boolean;
  json?: boolean;
}

interface ServeFlags extends WorkerFlags {
  port: number;
  host: string;
  token?: string;
  allowHost?: string[];
  retention?: number;
  quietAfter: number;
  maxBodyMb: number;
  maxConcurrent: number;
  maxBacklog: number;
  worker: boolean;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const server = await startServer({
    ...flags,
    ...(await projectOptions(flags)),
    allowedHosts: flags.allowHost,
    retentionMs: flags.retention,
    quietMs: flags.quietAfter,
  });
  const { url, database } = server;
  const greeting = `faultpath is listening on ${url}

  OTLP exporters  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=${url}/v1/traces
  Trace files     curl --data-binary @run.json ${flags.token ? '-H "Authorization: Bearer TOKEN" ' : ""}${url}/api/runs
  Database        ${database}`;
  await runUntilSignal(server, flags.json ? JSON.stringify({ url, database }) : greeting);
}

export async function work(flags: WorkerFlags): Promise<void> {
  const worker = await startWorker(await projectOptions(flags));
  const { database } = worker;
  await runUntilSignal(
    worker,
    flags.json ? JSON.stringify({ database }) : `faultpath is diagnosing traces from ${database}`,
  );
}

async function projectOptions({ db, policy: policyFile, atlas: packs, allowPackCode }: WorkerFlags) {
  const { root, atlas, policy } = await openProject({ policyFile, packs, allowPackCode });
  return { db: db || defaultDatabase(root), atlas, policy };
}

/** The rest of .faultpath/ is meant to be committed. Production traces are not. */
function defaultDatabase(root: string): string {
  const folder = join(root, ".faultpath", "server");
  try {
    mkdirSync(folder, { recursive: true });
    if (!existsSync(join(folder, ".gitignore"))) writeFileSync(join(folder, ".gitignore"), "*\n");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SettingsError(`Cannot create ${folder} (${code}). Name a database with --db.`);
  }
  return join(folder, "runs.db");
}

/** A second signal ends the process at once, which loses nothing that was acknowledged. */
async function runUntilSignal(service: Worker, greeting: string): Promise<void> {
  await new Promise<void>((resolve) => {
    const stop = () => {
      process.off("SIGINT", stop).off("SIGTERM", stop);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
    console.log(greeting);
  });
  await service.close();
}
