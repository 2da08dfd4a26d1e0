import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { cliPath, faultpath, tempFolder } from "#testing/cli";

const RECORD = ["record", "--domain", "billing", "--symptom", "Receipts go out twice", "--root-cause", "Two listeners"];

function project(files = {}) {
  const cwd = tempFolder(files);
  const env = { FAULTPATH_HOME: tempFolder(), DEBUGGER_ROOT: "" };
  const bank = (...args) => faultpath(["bank", ...args], { cwd, env });
  const atOnce = (commands) =>
    Promise.all(
      commands.map((args) =>
        promisify(execFile)(process.execPath, [cliPath, "bank", ...args], { cwd, env: { ...process.env, ...env } }),
      ),
    );
  return { cwd, env, bank, atOnce, json: (...args) => JSON.parse(bank(...args, "--json").stdout) };
}

it("classifies from arguments or standard input, and writes nothing", () => {
  const { cwd, env, json } = project();
  const result = json("classify", "the greeting plays twice on every call");
  expect(result.matches[0]).toMatchObject({ id: "P03", confidence: "high" });
  const piped = faultpath(["bank", "classify", "-", "--json"], { cwd, env, input: "nice weather today" });
  expect(piped).toMatchObject({ status: 0, stdout: '{"matches":[],"compositions":[]}\n' });
  expect(readdirSync(cwd)).toEqual([]);
});

it.each([
  [["classify", " "], "The symptom is empty"],
  [["classify", "x", "--answers", "P03=maybe"], "P03=y,n,y"],
  [["show", "P99"], "nothing named P99"],
  [["show", "P03", "--copy", "x"], "S01, S02, S03"],
  [["export", "a-file"], "Cannot write to a-file"],
  [["session", "attempt", "x"], "no session"],
])("exits 2 for %j", (args, message) => {
  const { status, stderr } = project({ "a-file": "" }).bank(...args);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
});

it("loses nothing when several processes write at once", async () => {
  const { bank, json, atOnce } = project();
  const numbers = ["1", "2", "3", "4"];
  bank("session", "start", "it breaks");
  await atOnce(
    numbers.flatMap((n) => [
      [...RECORD, "--fix", n],
      ["session", "attempt", n, "--progress"],
    ]),
  );
  const { hits } = json("search", "receipts", "--domain", "billing");
  expect(hits.map(({ trajectory }) => trajectory.fix).sort()).toEqual(numbers);
  const { events } = json("session");
  expect(events.map(({ note }) => note).sort()).toEqual(numbers);
});

it("keeps memory under DEBUGGER_ROOT, and the user's under FAULTPATH_HOME", () => {
  const { cwd, env } = project();
  const options = { cwd, env: { ...env, DEBUGGER_ROOT: tempFolder() } };
  faultpath(["bank", ...RECORD, "--fix", "x"], options);
  faultpath(["bank", ...RECORD, "--fix", "x", "--user"], options);
  expect(existsSync(join(options.env.DEBUGGER_ROOT, ".faultpath", "bank", "catalogs", "billing"))).toBe(true);
  expect(existsSync(join(env.FAULTPATH_HOME, "bank", "catalogs", "billing"))).toBe(true);
  expect(readdirSync(cwd)).toEqual([]);
});

it("warns of a broken file and goes on, while `check` fails", () => {
  const { bank } = project({ ".faultpath/bank/catalogs/a/b.md": "no front matter" });
  expect(bank("classify", "sent twice")).toMatchObject({ status: 0, stderr: expect.stringContaining("b.md: line 1") });
  expect(bank("check")).toMatchObject({ status: 2, stdout: expect.stringContaining("b.md: line 1") });
});

it("prints control characters in memory as text", () => {
  const { bank, json } = project();
  const { id } = json(...RECORD, "--fix", "clear \x1b[2J");
  for (const { stdout } of [bank("show", id), bank("search", "receipts"), bank("classify", "receipts go out twice")]) {
    expect(stdout).toContain("clear \\u001b[2J");
  }
});

it("masks secrets in all that it keeps", () => {
  const { cwd, bank } = project();
  const said = "it fails with password=hunter2hunter2";
  bank(...RECORD, "--fix", said);
  bank("rule", "add", "rotate", "Rotate it.", "--why", said, "--how-to-apply", "Always.");
  bank("session", "start", said);
  bank("session", "attempt", said);
  const kept = readdirSync(cwd, { recursive: true }).filter((path) => /\.(md|json)$/.test(path));
  expect(kept).toHaveLength(3);
  for (const path of kept) expect(path + readFileSync(join(cwd, path), "utf8")).not.toContain("hunter2");
});
