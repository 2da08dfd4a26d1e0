import { expect, it } from "vitest";
import { createGuard } from "..";

/** How a run of 30 turns ends, when each takes a minute. */
async function ending(policy, call) {
  let now = 0;
  const run = createGuard(policy, { clock: { now: () => now, after: () => () => {} } }).startRun();
  for (let turn = 0; turn < 30; turn++, now += 60_000) {
    const { reason } = run.preflight();
    if (reason) return `${reason} after ${turn}`;
    const [name, args, result] = call(turn);
    await run.safeTool(name, args, () => result);
  }
  return "not stopped";
}

it.each([
  ["the same result", {}, () => ["read", {}, "x"], "loop after 4"],
  ["a looser limit", { limits: { max_repeat_calls: 5 } }, () => ["read", {}, "x"], "loop after 6"],
  ["two calls in turn", {}, (turn) => [turn % 2 ? "edit" : "read", {}, "x"], "loop after 7"],
  ["changing results", {}, (turn) => ["read", {}, `page ${turn}`], "not stopped"],
  ["changing arguments", {}, (turn) => ["edit", { turn }, "ok"], "not stopped"],
  ["a warning that is heeded", {}, (turn) => ["read", { part: Math.floor(turn / 3) }, "x"], "not stopped"],
  ["a job that says it is running", {}, () => ["job", {}, { state: "running" }], "poll_deadline after 13"],
  [
    "a declared poll",
    { tools: { job: { polls: true, poll_deadline_ms: 300_000 } } },
    () => ["job", {}, 0],
    "poll_deadline after 8",
  ],
  ["a call that is never approved", { approvals: { dangerous_tools: ["pay"] } }, () => ["pay", {}, ""], "loop after 4"],
  ["the step cap", { limits: { max_loop_count: 7 } }, (turn) => ["edit", { turn }, "ok"], "step_limit after 7"],
])("ends a run with %s", async (_, policy, call, expected) => {
  expect(await ending(policy, call)).toBe(expected);
});

it("tells the model through the result and the prompt, and forgets when the user speaks", async () => {
  const run = createGuard().startRun();
  const read = () => run.safeTool("read", {}, () => "x");
  const messages = [{ role: "user", content: "Read" }];
  expect([(await read()).warning, (await read()).warning, (await read()).warning]).toEqual([
    undefined,
    undefined,
    expect.stringContaining("repeating"),
  ]);
  expect(run.prepare(messages).at(-1).content).toContain("repeating");
  await read();
  expect(run.preflight().reason).toBe("loop");
  await run.receive("Try once more");
  expect([run.preflight().shouldBreak, run.prepare(messages)]).toEqual([false, messages]);
});

it.each([["preflight"], ["safeLlm"], ["preflight", "safeLlm"]])("counts a turn once: %s %s", async (...calls) => {
  const run = createGuard({ limits: { max_loop_count: 2 } }).startRun();
  for (const call of [...calls, ...calls])
    expect(await run[call](() => "")).toSatisfy((result) => result.success ?? !result.shouldBreak);
  expect(run.preflight().reason).toBe("step_limit");
  expect(await run.safeLlm(() => "")).toMatchObject({ errorType: "denied", stopReason: "step_limit" });
});
