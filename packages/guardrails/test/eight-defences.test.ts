import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { tempFolder } from "#testing/cli";
import { createGuard } from "../src";
import { fileStore } from "../src/node";

const PATIENCE = 50;
const off = { mode: "off" };

/** A bare agent loop. `next(turn)` is the call that the model asks for. */
async function agent(run, next, tool, reply = "") {
  for (let turn = 0; turn < PATIENCE; turn++) {
    const { shouldBreak, reason, fallbackReply } = run.preflight();
    if (shouldBreak) return { turns: turn, reason, fallbackReply };
    await run.safeLlm(() => reply);
    await run.safeTool("search", next(turn), () => tool(turn));
  }
  return { turns: PATIENCE };
}

describe("a call that hangs", () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());
  const hang = () => new Promise(() => {});

  async function after(ms, call) {
    let result = "still waiting";
    call.then((settled) => (result = settled.errorType));
    await vi.advanceTimersByTimeAsync(ms);
    return result;
  }

  it("hangs the agent without the guard", async () => {
    expect(await after(3_600_000, createGuard(off).startRun().safeTool("search", {}, hang))).toBe("still waiting");
  });

  it("ends at 30 s for a tool and at 60 s for a model", async () => {
    const run = createGuard().startRun();
    const [tool, model] = [run.safeTool("search", {}, hang), run.safeLlm(hang)];
    expect([await after(29_999, tool), await after(1, tool)]).toEqual(["still waiting", "timeout"]);
    expect([await after(29_999, model), await after(1, model)]).toEqual(["still waiting", "timeout"]);
  });
});

it("a loop runs on without the guard, and ends in a reply with it", async () => {
  const loop = (policy) =>
    agent(
      createGuard(policy).startRun(),
      () => ({ q: "a" }),
      (turn) => ({ hits: [], took_ms: turn }),
    );
  expect(await loop(off)).toEqual({ turns: PATIENCE });
  expect(await loop({})).toEqual({ turns: 4, reason: "loop", fallbackReply: expect.stringContaining("repeating") });
});

it("tokens are spent without end without the guard, and up to the budget with it", async () => {
  async function spend(policy) {
    const run = createGuard({ ...policy, limits: { token_budget: 1000 } }).startRun();
    await agent(run, (turn) => ({ turn }), String, "word".repeat(250));
    return run.tokensUsed;
  }
  expect([await spend(off), await spend({})]).toEqual([12_500, 1000]);
});

it("a file is deleted unasked without the guard, and kept with it", async () => {
  async function filesLeft(policy) {
    const files = new Set(["a"]);
    const run = createGuard({ ...policy, approvals: { dangerous_tools: ["delete_*"] } }).startRun();
    await run.safeTool("delete_file", { path: "a" }, () => files.delete("a"));
    return files.size;
  }
  expect([await filesLeft(off), await filesLeft({})]).toEqual([0, 1]);
});

it("one yes covers every deletion without the guard, and only its own with it", async () => {
  async function deleted(policy) {
    const gone = [];
    const run = createGuard({ ...policy, approvals: { dangerous_tools: ["delete_*"] } }).startRun();
    await run.receive("yes");
    run.checkTools([{ id: "1", name: "delete_db", args: { name: "staging" } }]);
    await run.receive("yes");
    for (const name of ["production", "staging", "staging"])
      await run.safeTool("delete_db", { name }, () => gone.push(name));
    return gone;
  }
  expect(await deleted(off)).toEqual(["production", "staging", "staging"]);
  expect(await deleted({})).toEqual(["staging"]);
});

it("failures pile up without the guard, and stop at three with it", async () => {
  const cascade = (policy) =>
    agent(
      createGuard(policy).startRun(),
      (turn) => ({ turn }),
      () => Promise.reject(new Error("down")),
    );
  expect(await cascade(off)).toEqual({ turns: PATIENCE });
  expect(await cascade({})).toMatchObject({ turns: 3, reason: "tool_failures" });
});

it("a restart forgets the budget and the pending call without a store, and keeps both with one", async () => {
  async function restart(options) {
    const start = () => createGuard({ approvals: { dangerous_tools: ["pay"] } }, options).resumeRun("chat");
    const before = await start();
    await before.safeLlm(() => ({ usage: { total_tokens: 700 } }));
    before.checkTools([{ id: "1", name: "pay", args: {} }]);
    await before.save();
    const after = await start();
    return [after.resumed, after.tokensUsed, await after.approve("1")];
  }
  expect(await restart({})).toEqual([false, 0, false]);
  expect(await restart({ store: fileStore(tempFolder()) })).toEqual([true, 700, true]);
});

it("errors look alike to a bare catch, and are told apart by the guard", async () => {
  const causes = ["ECONNRESET", "ETIMEDOUT", "HPE_INVALID_CONSTANT"].map(
    (code) => new TypeError("fetch failed", { cause: { code } }),
  );
  expect(new Set(causes.map(({ message }) => message)).size).toBe(1);
  const run = createGuard().startRun();
  const results = await Promise.all(causes.map((error) => run.safeLlm(() => Promise.reject(error))));
  expect(results).toMatchObject([
    { errorType: "connection", retryable: true, cause: causes[0] },
    { errorType: "timeout", retryable: true },
    { errorType: "response", retryable: false },
  ]);
});
