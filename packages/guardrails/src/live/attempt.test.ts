import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createGuard } from "..";

beforeEach(() => vi.useFakeTimers());
afterEach(() => {
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});

const sleep = (ms, value) => new Promise((resolve) => setTimeout(resolve, ms, value));
const busy = (headers) => Object.assign(new Error("Service Unavailable"), { status: 503, headers });
const settled = async (promise) => (await Promise.all([promise, vi.runAllTimersAsync()]))[0];

it("returns exactly the data, and leaves no timer", async () => {
  expect(
    await createGuard()
      .startRun()
      .safeTool("a", {}, () => 1),
  ).toEqual({ success: true, data: 1 });
});

it("aborts the signal, and absorbs a rejection that comes later", async () => {
  let signal;
  const run = createGuard({ tools: { "slow_*": { timeout_ms: 10 } } }).startRun();
  const result = run.safeTool("slow_one", {}, async (given) => {
    signal = given;
    throw await sleep(50, new Error("late"));
  });
  expect(await settled(result)).toMatchObject({ success: false, errorType: "timeout", retryable: true });
  expect(signal.reason.name).toBe("TimeoutError");
});

it("only reports a timeout in shadow", async () => {
  const onDecision = vi.fn();
  const run = createGuard({ guards: { timeouts: "shadow" } }, { onDecision }).startRun({ id: "r" });
  expect(await settled(run.safeLlm(() => sleep(61_000, "late")))).toEqual({ success: true, data: "late" });
  expect(onDecision.mock.calls).toEqual([
    [expect.objectContaining({ runId: "r", guard: "timeouts", enforced: false })],
  ]);
});

it("lets a pause outlast the default limit, but not one that was chosen", async () => {
  const pause = (policy) =>
    settled(
      createGuard(policy)
        .startRun()
        .safeTool("sleep", { seconds: 60 }, () => sleep(60_000)),
    );
  expect((await pause({})).success).toBe(true);
  expect((await pause({ limits: { tool_timeout_ms: 5000 } })).errorType).toBe("timeout");
});

it("follows the caller's signal, and counts that as no failure of the tool", async () => {
  const run = createGuard({ limits: { max_tool_failures: 1 } }).startRun();
  const controller = new AbortController();
  const result = run.safeTool("a", {}, () => new Promise(() => {}), { signal: controller.signal });
  controller.abort();
  expect((await result).errorType).toBe("cancelled");
  expect(run.preflight().shouldBreak).toBe(false);
});

it.each([undefined, null, "text", 5, Symbol("s"), Object.create(null)])(
  "turns any throw into a value",
  async (thrown) => {
    const result = await createGuard()
      .startRun()
      .safeTool("a", {}, () => {
        throw thrown;
      });
    expect(result).toMatchObject({ success: false, errorType: "unknown", userMessage: expect.any(String) });
  },
);

it("takes arguments and results that are not JSON", async () => {
  const odd = { big: 1n };
  odd.self = odd;
  expect(
    await createGuard()
      .startRun()
      .safeTool("a", odd, () => odd),
  ).toEqual({ success: true, data: odd });
});

async function attemptTimes(policy, name, error) {
  const times = [];
  const start = Date.now();
  const run = createGuard(policy).startRun();
  const result = await settled(run.safeTool(name, {}, () => times.push(Date.now() - start) && Promise.reject(error)));
  return { times, result };
}
const retries = { max_retries: 2, base_delay_ms: 1000 };

it("backs off", async () => {
  const { times } = await attemptTimes({ retries }, "get_order", busy());
  expect(times).toEqual([
    0,
    expect.toSatisfy((at) => at >= 750 && at <= 1000),
    expect.toSatisfy((at) => at >= 2250 && at <= 3000),
  ]);
});

it("honours Retry-After, and gives up if that is too long", async () => {
  expect((await attemptTimes({ retries }, "get_order", busy({ "Retry-After": "7" }))).times).toEqual([0, 7000, 14_000]);
  expect(await attemptTimes({ retries }, "get_order", busy({ "retry-after": "3600" }))).toMatchObject({
    times: [0],
    result: { retryAfterMs: 3_600_000 },
  });
});

it.each([
  ["a read, by default", {}, "get_order", busy(), 1],
  ["a lasting error", { retries }, "get_order", { status: 401 }, 1],
  ["a write", { retries }, "send_email", busy(), 1],
  ["a tool of unknown effect", { retries }, "frobnicate", busy(), 1],
  ["a declared write", { retries, tools: { get_ticket: { effect: "write" } } }, "get_ticket", busy(), 1],
  ["an idempotent write", { retries, tools: { send_email: { idempotent: true } } }, "send_email", busy(), 3],
  ["a read, in shadow", { retries, mode: "shadow" }, "get_order", busy(), 1],
])("attempts %s", async (_, policy, name, error, count) => {
  expect((await attemptTimes(policy, name, error)).times).toHaveLength(count);
});

it("says that a write's outcome is unknown", async () => {
  const { result } = await attemptTimes({}, "send_email", busy());
  expect(result).toMatchObject({ errorType: "server", retryable: false, outcomeUnknown: true });
});
