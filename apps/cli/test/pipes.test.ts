import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { healthyChat, jsonLines, loopingChat } from "#testing/chat";
import { cliPath, tempFolder } from "#testing/cli";

const ids = Array.from({ length: 1500 }, (_, index) => `run-${index}`);
const runs = `${jsonLines([...ids.map((id) => healthyChat(id)), loopingChat("last")])}\n`;

function start(args, content = runs) {
  const cwd = tempFolder({ "runs.jsonl": content });
  const child = spawn(process.execPath, [cliPath, ...args, "runs.jsonl"], { cwd });
  return { cwd, child, code: once(child, "exit").then(([code]) => code) };
}

it("gives a reader all of a long output, in order", async () => {
  const lines = (await text(start(["diagnose", "--json"]).child.stdout)).trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).run.id)).toEqual([...ids, "last"]);
});

it.each(["diagnose", "match", "show"])("ends %s quietly when its reader leaves", async (command) => {
  // Reading on to the broken line would give a warning.
  const { child, code } = start([command, "--json"], `${runs}{"broken\n`);
  child.stdout.destroy();
  expect([await text(child.stderr), await code]).toEqual(["", 0]);
});

it("still sets its exit code and writes its report when the reader leaves midway", async () => {
  const { cwd, child, code } = start(["diagnose", "--json", "--fail-on", "failed", "--html", "report.html"]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect([await text(child.stderr), await code]).toEqual([expect.stringMatching(/^Wrote report\.html.*\n$/), 1]);
  expect(existsSync(join(cwd, "report.html"))).toBe(true);
});

it("gives all results when nobody reads its warnings", async () => {
  const { child, code } = start(["diagnose", "--json"], runs.replace("\n", '\n{"broken\n'));
  child.stderr.destroy();
  expect([(await text(child.stdout)).trim().split("\n").length, await code]).toEqual([ids.length + 1, 0]);
});

it.runIf(process.platform === "linux")("says so when the disk is full", () => {
  const full = openSync("/dev/full", "w");
  onTestFinished(() => closeSync(full));
  for (const args of [["diagnose"], ["--help"]]) {
    const input = jsonLines([healthyChat("a")]);
    const { status, stderr } = spawnSync(process.execPath, [cliPath, ...args], { input, stdio: ["pipe", full] });
    expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/^faultpath: .*ENOSPC.*\n$/)]);
  }
});
