import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, vi } from "vitest";
import { describeWith } from "./needs";

const DEBIAN = "/usr/lib/postgresql";
const bin = [
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
  ...(process.env.PATH ?? "").split(delimiter),
].find((folder) => existsSync(join(folder, "initdb")));

export const describeWithPostgres = describeWith("PostgreSQL", bin !== undefined);

/** A throwaway cluster on a free loopback port, for the tests of the enclosing `describe`. */
export function usePostgres() {
  let folder;
  let options;
  let port;
  let child;
  let databases = 0;
  const urlOf = (database) => `postgres://faultpath@127.0.0.1:${port}/${database}`;

  const cluster = {
    /** The URL of a new, empty database. */
    createDatabase() {
      const name = `test_${++databases}`;
      cluster.sql(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    sql: (url, input) =>
      execFileSync(join(bin, "psql"), ["-XqtA", "-v", "ON_ERROR_STOP=1", url], { input, encoding: "utf8" }).trim(),
    async start() {
      // The tests end processes, never the machine, so nothing needs to reach the disk.
      const settings = ["-h", "127.0.0.1", "-p", String(port), "-k", "", "-c", "fsync=off"];
      child = spawn(join(bin, "postgres"), ["-D", folder, ...settings], { ...options, stdio: "ignore" });
      await vi.waitUntil(() => spawnSync(join(bin, "pg_isready"), ["-d", urlOf("postgres")]).status === 0, 50_000);
    },
    /** Stops at once, as a crash would. */
    async stop() {
      if (child?.exitCode === null && child.kill("SIGQUIT")) await once(child, "exit");
    },
  };

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "faultpath-postgres-"));
    options = { cwd: folder };
    // PostgreSQL refuses to run as root.
    if (process.getuid?.() === 0) {
      const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
      chownSync(folder, uid, gid);
      options = { ...options, uid, gid };
    }
    const settings = ["--username=faultpath", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"];
    execFileSync(join(bin, "initdb"), ["-D", folder, ...settings], options);
    port = await freePort();
    await cluster.start();
  });

  afterAll(async () => {
    await cluster.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  return cluster;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
