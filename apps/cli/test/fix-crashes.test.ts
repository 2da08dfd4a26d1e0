import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, utimesSync } from "node:fs";
import { listPatches, runPipeline } from "@faultpath/pipeline";
import { describe, expect, it, vi } from "vitest";
import { cliPath, faultpath } from "#testing/cli";
import { DRIFT, fixProject, HASTY, OPEN_GATE } from "#testing/fix-project";

vi.setConfig({ testTimeout: 120_000 });

const APPLY = ["fix", "hasty.json", "--auto-apply", "--json"];

// Says that it has started, then waits until its folder is gone.
const WAITING_RUNNER = `
  const fs = require("node:fs");
  fs.writeFileSync("started", "yes");
  setInterval(() => fs.existsSync("started") || process.exit(), 50);`;

const project = (policy = OPEN_GATE) =>
  fixProject({
    "faultpath.policy.yaml": policy,
    "hasty.json": JSON.stringify(HASTY),
    "drift.json": JSON.stringify(DRIFT),
    "wait.cjs": WAITING_RUNNER,
  });

function start(args, cwd) {
  const child = spawn(process.execPath, [cliPath, ...args], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const result = Promise.all([child.stdout.toArray(), once(child, "exit")]);
  return { child, ended: result.then(([chunks, [status]]) => ({ stdout: chunks.join(""), status })) };
}

async function startEvaluating({ root, read }) {
  const started = start([...APPLY, "--eval-cmd", `"${process.execPath}" wait.cjs`], root);
  await vi.waitFor(() => expect(read("started")).toBeTruthy(), { timeout: 60_000 });
  return started;
}

/** Spares a test the seconds for which a dead process's lock still counts. */
function ageLock(path) {
  if (existsSync(path(".faultpath/history.lock"))) utimesSync(path(".faultpath/history.lock"), 1, 1);
}

describe.each(["kill", "full disk"])("%s at each write", (failure) => {
  it.each([
    ["an apply", APPLY, false],
    ["a rollback", ["rollback"], true],
  ])("of %s leaves a whole policy that agrees with the history", async (_name, args, applyFirst) => {
    const model = project();
    await runPipeline(HASTY, { root: model.root, autoApply: true });
    const fixed = model.read();
    const leftBehind = new Set();

    for (let point = 1; ; point++) {
      const { root, read, path } = project();
      if (applyFirst) await runPipeline(HASTY, { root, autoApply: true });
      const preload = new URL("fail-at.mjs", import.meta.url);
      const env = { NODE_OPTIONS: `--import=${preload}`, FAIL_AT: `${point}`, FAIL_BY: failure };
      const { status, stderr } = faultpath(args, { cwd: root, env });
      if (status === 0) break;
      if (failure === "kill") expect(status).toBeNull();
      else expect([status, stderr]).toEqual([2, expect.stringContaining("Free some space")]);
      leftBehind.add(read());

      ageLock(path);
      const applied = (await listPatches({ root })).some((patch) => patch.status === "applied");
      expect(read(), `point ${point}`).toBe(applied ? fixed : OPEN_GATE);
      expect(readdirSync(root).filter((name) => name.includes("partial"))).toEqual([]);
      await runPipeline(HASTY, { root, autoApply: true });
      expect(read()).toBe(fixed);
    }
    expect(leftBehind).toEqual(new Set([OPEN_GATE, fixed]));
  });
});

it.skipIf(process.platform === "win32")("a write that the system cuts short replaces nothing", () => {
  const long = `${OPEN_GATE}${"# padding\n".repeat(400)}`;
  const { root, read } = project(long);
  const limited = ["-c", 'ulimit -f 4; exec "$@"', "sh", process.execPath, cliPath, ...APPLY];
  expect(spawnSync("sh", limited, { cwd: root }).status).not.toBe(0);
  expect([read(), read(".faultpath/history.json")]).toEqual([long, null]);
});

it("after kill -9 during the evaluation, the next command waits out the lock and undoes the fix", async () => {
  const folder = project();
  const { child, ended } = await startEvaluating(folder);
  child.kill("SIGKILL");
  await ended;
  expect(folder.read()).toContain("two readings");
  expect(faultpath(["patches"], { cwd: folder.root })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("An earlier command stopped while applying"),
  });
  expect(folder.read()).toBe(OPEN_GATE);
});

it("Ctrl-C during the evaluation rolls back at once", async () => {
  const folder = project();
  const { child, ended } = await startEvaluating(folder);
  child.kill("SIGINT");
  expect((await ended).status).toBe(130);
  expect(folder.read()).toBe(OPEN_GATE);
});

it("processes at once apply each fix exactly once", async () => {
  const { root, read, history } = project();
  const inputs = ["hasty.json", "drift.json", "hasty.json", "drift.json"];
  const results = await Promise.all(inputs.map((input) => start(["fix", input, "--auto-apply", "--json"], root).ended));
  expect(results.filter(({ stdout }) => JSON.parse(stdout).summary.applied)).toHaveLength(2);
  expect(history().runs).toHaveLength(4);
  expect(["prompt_rules", "relevance_filter"].filter((guard) => read().includes(guard))).toHaveLength(2);
  for (const _ of [1, 2]) faultpath(["rollback"], { cwd: root });
  expect(read()).toBe(OPEN_GATE);
});

it("a process that stalled past its lock does not claim the fix that another has undone", async () => {
  const { root, read, path } = project();
  const evaluationRunner = () => {
    ageLock(path);
    faultpath(["kpi"], { cwd: root });
    return { success: true };
  };
  await expect(runPipeline(HASTY, { root, autoApply: true, evaluationRunner })).rejects.toThrow(/took over/);
  expect(read()).toBe(OPEN_GATE);
});
