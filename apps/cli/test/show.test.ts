import { expect, it } from "vitest";
import { faultpath, tempFolder } from "#testing/cli";

const key = `sk-${"a1B2".repeat(8)}`;
const trace = JSON.stringify({
  id: "r1",
  messages: [
    { role: "user", content: `Use ${key} \x1b]0;title\x07please\nand ${"more ".repeat(40)}end` },
    {
      role: "assistant",
      name: "Buyer\x1b[2J",
      tool_calls: [{ id: "a", function: { name: "login", arguments: '{"password":"open sesame"}' } }],
    },
    { role: "tool", tool_call_id: "a", content: '{"error": "401 Unauthorized"}' },
  ],
});
const show = (...args) => faultpath(["show", ...args], { input: trace });

it("prints each step with its place, masked and free of control characters", () => {
  expect(show().stdout.replace(/secret:\w+/g, "secret")).toMatchInlineSnapshot(`
    "stdin  r1  openai-chat  3 steps, 1 tool call, 1 tool error

    1  user  message index 0
       Use [secret] please and more more more more more more more more more more more more mor…
    2  model  by Buyer, message index 1
    3  tool login  by Buyer, message index 1
       {"password":"[secret]"}
       -> {"error": "401 Unauthorized"}
       error (auth): 401 Unauthorized

    Ending  the trace just stops
    "
  `);
});

it("prints whole texts with --full", () => {
  expect(show("--full").stdout).toMatch(/please\n {3}and (more ){40}end\n/);
});

it("prints JSON that reads back as the same run", () => {
  const { stdout } = show("--json");
  expect(stdout).not.toMatch(/a1B2|sesame/);
  expect(faultpath(["show", "--json"], { input: stdout }).stdout).toBe(stdout);
});

it("warns of a cut-off line, and stops at it with --strict", () => {
  const cwd = tempFolder({ "live.jsonl": `${trace}\n${trace.slice(0, 30)}` });
  expect(faultpath(["show", "live.jsonl"], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("live.jsonl, line 2"),
  });
  expect(faultpath(["show", "live.jsonl", "--strict"], { cwd }).status).toBe(2);
});

it("refuses telemetry, which has no steps", () => {
  expect(faultpath(["show"], { input: '{"cache":{"hit":true}}' })).toMatchObject({ status: 2, stdout: "" });
});
