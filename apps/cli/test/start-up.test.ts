import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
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
      .filter((name) => name.includes(".js."))
      .map((name) => join(compiled, name));
  return { folder, compiled, start, kept };
}

function preloading(code) {
  const file = join(tempFolder(), "preload.cjs");
  writeFileSync(file, code);
  return { NODE_OPTIONS: `--require ${JSON.stringify(file)}` };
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

  it("grows, on a start that looks, by what another input needs", () => {
    const { folder, start, kept } = install();
    const chat = join(folder, "chat.json");
    writeFileSync(chat, JSON.stringify({ messages: [{ role: "user", content: "Hello" }] }));
    const drawing = (number) => preloading(`Math.random = () => ${number};`);
    const size = () => kept().reduce((sum, file) => sum + statSync(file).size, 0);

    expect(start(["diagnose", chat]).status).toBe(0);
    const first = size();
    start(["diagnose", run], drawing(0.5));
    expect(size()).toBe(first);
    start(["diagnose", run], drawing(0));
    const grown = size();
    expect(grown).toBeGreaterThan(first * 1.1);
    start(["diagnose", chat], drawing(0));
    expect(start(["diagnose", run], drawing(0))).toEqual(expected);
    expect(size()).toBe(grown);
  });

  it.each([
    ["cut short", (file) => truncateSync(file, 100)],
    ["damaged in the middle", (file) => writeFileSync(file, readFileSync(file).fill(0, 200, 600))],
    ["empty", (file) => truncateSync(file, 0)],
    ["something else", (file) => writeFileSync(file, "process.exit(9)")],
  ])("is replaced when it is %s", (_, damage) => {
    const { start, kept } = install();
    start(["diagnose", run]);
    for (const file of kept()) damage(file);
    expect(start(["diagnose", run])).toEqual(expected);
    for (const file of kept()) expect(statSync(file).size).toBeGreaterThan(100);
  });

  it("gives way to a file that is patched in place", () => {
    const { folder, start } = install();
    start(["diagnose", run]);
    const file = join(
      folder,
      "program",
      readdirSync(join(folder, "program")).find((name) => name.startsWith("diagnose-")),
    );
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("Root cause", "ROOT CAUSE"));
    utimesSync(file, new Date(), new Date(Date.now() + 60_000));
    expect(start(["diagnose", run]).stdout).toContain("ROOT CAUSE");
  });

  it("is done without where it cannot be written", () => {
    const { start, compiled } = install();
    writeFileSync(compiled, "in the way");
    expect(start(["diagnose", run])).toEqual(expected);
  });

  it("is not kept for a mistyped command, after heavy work, or under NODE_DISABLE_COMPILE_CACHE", () => {
    const { start, compiled } = install();
    expect(start(["diagnoes"]).status).toBe(2);
    const heavy = preloading("let user = 1; process.cpuUsage = () => ({ user: (user *= 100), system: 0 });");
    expect(start(["diagnose", run], heavy)).toEqual(expected);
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
