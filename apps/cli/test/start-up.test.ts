import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { cliPath, faultpath, tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";

const run = repo("fixtures", "runs", "checkout.json");

/** A copy of the command that has never run. */
function install() {
  const folder = tempFolder();
  const compiled = join(folder, "compiled");
  cpSync(dirname(cliPath), folder, { recursive: true, filter: (path) => !path.endsWith("compiled") });
  const start = (args, env = {}) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(folder, "main.js"), ...args], {
      cwd: repo(),
      input: "{}",
      env: { ...process.env, NODE_DISABLE_COMPILE_CACHE: "", ...env },
      encoding: "utf8",
    });
    return { status, stdout, stderr };
  };
  const kept = () =>
    readdirSync(compiled, { recursive: true })
      .filter((name) => name.endsWith(".js"))
      .map((name) => join(compiled, name));
  return { compiled, start, kept };
}

describe("compiled code", () => {
  const expected = faultpath(["diagnose", run]);

  it("is kept by the first start, and accepted by the next", () => {
    const { start, kept } = install();
    expect(start(["diagnose", run])).toEqual(expected);
    const files = () => kept().map((file) => [file, statSync(file).ino]);
    const before = files();
    expect(kept().join()).toMatch(/diagnose-[\w-]+\.js/);
    expect(start(["diagnose", run])).toEqual(expected);
    expect(files()).toEqual(before);
  });

  it.each([
    ["cut short", (file) => truncateSync(file, 100)],
    ["empty", (file) => truncateSync(file, 0)],
    ["something else", (file) => writeFileSync(file, "process.exit(9)")],
  ])("is replaced when it is %s", (_, damage) => {
    const { start, kept } = install();
    start(["diagnose", run]);
    for (const file of kept()) damage(file);
    expect(start(["diagnose", run])).toEqual(expected);
    for (const file of kept()) expect(statSync(file).size).toBeGreaterThan(100);
  });

  it("is done without where it cannot be written", () => {
    const { start, compiled } = install();
    writeFileSync(compiled, "in the way");
    expect(start(["diagnose", run])).toEqual(expected);
  });

  it("is not kept for a mistyped command, or under NODE_DISABLE_COMPILE_CACHE", () => {
    const { start, compiled } = install();
    expect(start(["diagnoes"]).status).toBe(2);
    expect(start(["diagnose", run], { NODE_DISABLE_COMPILE_CACHE: "1" })).toEqual(expected);
    expect(existsSync(compiled)).toBe(false);
  });

  it("shows that the hook loads none of diagnosis", () => {
    const { start, kept } = install();
    start(["hook"]);
    expect(kept().join()).toMatch(/hook-[\w-]+\.js/);
    expect(kept().join()).not.toMatch(/(?:diagnose|project)-[\w-]+\.js/);
  });
});

describe("output through a pipe", () => {
  const ids = Array.from({ length: 600 }, (_, index) => `run-${index}`);

  function diagnoseMany() {
    const record = JSON.parse(readFileSync(run, "utf8"));
    const lines = ids.map((id) => JSON.stringify({ ...record, id }));
    const file = join(tempFolder({ "runs.jsonl": lines.join("\n") }), "runs.jsonl");
    return spawn(process.execPath, [cliPath, "diagnose", file, "--json"]);
  }

  it("is whole and in order", async () => {
    const lines = (await text(diagnoseMany().stdout)).trim().split("\n");
    expect(lines.map((line) => JSON.parse(line).run.id)).toEqual(ids);
  });

  it("ends quietly when the reader has left before the first line", async () => {
    const child = diagnoseMany();
    const errors = text(child.stderr);
    child.stdout.destroy();
    expect([(await once(child, "exit"))[0], await errors]).toEqual([0, ""]);
  });
});
