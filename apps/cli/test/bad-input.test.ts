import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { healthyChat, jsonLines, loopingChat } from "#testing/chat";
import { faultpath, tempFolder } from "#testing/cli";

const GOOD = JSON.stringify(healthyChat("a"));
const FILES = {
  "good.json": GOOD,
  "empty.json": "",
  "list.json": "[]",
  "cut.json": GOOD.slice(0, 90),
  "other.json": '{"name":"my-app"}',
  "docs/notes.txt": "hello",
  "missing.json": '[{"failure_id":"a","confidence":0.5}]',
  "range.json": '[{"failure_id":"a","diagnosed":true,"confidence":7}]',
  "typed.json": '{"cache":{"hit":"perhaps"}}',
  "partly.jsonl": `${GOOD}\n{"messages": oops}\n${GOOD}\n`,
  "bad.yaml": "limits:\n  token_budgt: 5\n",
};

it.each([
  ["diagnose absent.json", /absent.json: there is no such file/],
  ["diagnose empty.json", /empty.json: it is empty/],
  ["diagnose list.json", /list.json: /],
  ["diagnose cut.json", /cut.json, line 1: /],
  ["diagnose other.json", /other.json: .* not a trace/],
  ["diagnose docs", /faultpath: docs: no .*trace/],
  ["diagnose missing.json", /missing.json: Entry 1 .* has no "diagnosed"/],
  ["diagnose range.json", /range.json: .* from 0 to 1/],
  ["diagnose typed.json", /typed.json.*cache.hit must be true or false/],
  ["diagnose partly.jsonl --strict", /partly.jsonl, line 2: /],
  ["diagnose good.json --format pdf", /openai-chat/],
  ["diagnose good.json --max-depth 2", /Raise it with --max-depth/],
  ["diagnose good.json --max-record-mb 0.0001", /Raise it with --max-record-mb/],
  ["diagnose good.json --max-depth lots", /Give a number above 0/],
  ["diagnose good.json --run b", /No run has the id "b"/],
  ["diagnose good.json --policy bad.yaml", /bad.yaml:2:3.*token_budget/s],
  ["diagnose good.json --atlas nowhere", /nowhere: is neither a folder nor an installed package/],
  ["diagnose good.json --html nowhere/report.html", /cannot be written/],
  ["diagnose good.json --llm", /no default endpoint/],
  ["diagnose good.json --json --markdown", /cannot be used with/],
  ["resolve good.json", /this is a trace, not matcher output/],
  ["resolve range.json", /from 0 to 1/],
  ["match typed.json", /typed.json.*cache.hit/],
  ["compare good.json empty.json", /empty.json: it is empty/],
  ["eval good.json --labels absent.jsonl", /absent.jsonl: the file of labels does not exist/],
  ["atlas show agent_tool_loop", /did you mean agent_tool_call_loop\?/],
])("%s exits 2 and names the cause", (command, message) => {
  const { status, stdout, stderr } = faultpath(command.split(" "), { cwd: tempFolder(FILES) });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

it("warns of a bad line and diagnoses the rest", () => {
  const { status, stdout, stderr } = faultpath(["diagnose", "partly.jsonl"], { cwd: tempFolder(FILES) });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^2 runs/);
  expect(stderr).toMatch(/^warning: partly.jsonl, line 2: /);
});

it("counts the warnings and skipped files that it does not name", () => {
  const notes = Array.from({ length: 25 }, (_, index) => [`${index}.txt`, "hello"]);
  const cwd = tempFolder({
    ...Object.fromEntries(notes),
    "runs.jsonl.gz": gzipSync(`${GOOD}\n{"a": oops}\n`.repeat(30)),
  });
  expect(faultpath(["diagnose", "."], { cwd }).stderr).toMatch(/10 more like these.*Skipped 25 files:.*and 5 more\n$/s);
});

it("does not let --html overwrite a trace", () => {
  const cwd = tempFolder(FILES);
  expect(faultpath(["diagnose", "--html", "good.json", "partly.jsonl"], { cwd }).status).toBe(2);
  expect(readFileSync(join(cwd, "good.json"), "utf8")).toBe(GOOD);
});

it.each([
  "diagnose .",
  "diagnose . --each --detail verbose --outcome failed",
  "diagnose . --json --outcome failed",
  "diagnose . --markdown",
  "diagnose . --html report.html",
  "diagnose . --strict",
  "match runs.jsonl",
  "resolve matched.json --detail verbose",
  "eval runs.jsonl --labels labels.csv",
])("%s shows no secret and no control character", (command) => {
  const nasty = `sk-proj-${"Zq7x".repeat(10)} \x1b]0;title\x07\x9b2J\u202e`;
  const loop = loopingChat(`id ${nasty}`, { tool: `tool ${nasty}`, result: nasty });
  for (const message of loop.messages) message.name = `agent ${nasty}`;
  const cwd = tempFolder({
    "runs.jsonl": `${jsonLines([loop, healthyChat("b")])}{"key": ${nasty}}\n`,
    "matched.json": JSON.stringify([{ failure_id: `odd ${nasty}`, diagnosed: true, confidence: 1, summary: nasty }]),
    "telemetry.json": JSON.stringify({ id: nasty, cache: { hit: true } }),
    "labels.csv": `id,outcome\nid ${nasty},ok\nb,ok\n${nasty},ok`,
    "report.html": "",
  });
  const { stdout, stderr } = faultpath(command.split(" "), { cwd, env: { FORCE_COLOR: "0" } });
  const all = stdout + stderr + readFileSync(join(cwd, "report.html"), "utf8");
  expect(stdout + stderr).not.toBe("");
  expect(all.match(/.{0,40}(Zq7xZq7x|[^\P{Cc}\n]|\u202e)/u)?.[0]).toBeUndefined();
});

it.each([
  [["patches", "aprove", "x"], "unknown command 'aprove'. Use one of list, show, approve, reject."],
  [["atlas", "shwo"], "unknown command 'shwo'"],
  [["bank", "session", "begin"], "unknown command 'begin'"],
  [["debug", "app.js", "--timeout", "9999999"], "Give at most 2000000 seconds"],
  [["atlas", "new", "notes.txt/pack"], "Check the path"],
  [["diagnose", "run.json", "--html", "."], "is a folder"],
  [["diagnose", "run.json", "--html", "notes.txt/report.html"], "the report cannot be written"],
])("refuses %j before it prints anything", (args, told) => {
  const cwd = tempFolder({ "notes.txt": "hello", "run.json": '[{"role": "user", "content": "Hi"}]' });
  expect(faultpath(args, { cwd })).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(told) });
});
