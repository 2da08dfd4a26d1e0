import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";
import { clientOf, healthyRun } from "#testing/server";

it("faultpath-server, as built, serves by default", async () => {
  const args = [repo("apps", "server", "dist", "main.js"), "--port", "0", "--db", "runs.db", "--token", "", "--json"];
  const child = spawn(process.execPath, args, { cwd: tempFolder(), stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const server = clientOf(JSON.parse(await once(child.stdout, "data")).url);
  expect((await server.upload(healthyRun("a"))).body.created).toBe(1);
  expect((await server.get("/")).body).toContain("<!doctype html>");
});
