import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { createGuard } from "..";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const start = () =>
  createGuard({
    limits: { stream_idle_ms: 1000, llm_timeout_ms: 1000 },
    approvals: { dangerous_tools: ["pay"] },
  }).startRun();

async function read(run, source, each = () => {}) {
  const chunks = [];
  const reading = (async () => {
    for await (const chunk of (await run.safeStream(source)).data) await each(chunks.push(chunk));
  })().catch((error) => chunks.push(error.failure.errorType));
  await Promise.all([reading, vi.runAllTimersAsync()]);
  return chunks.join(" ");
}

it.each([
  ["chunks keep coming", () => sleep(900), "a b c"],
  ["the source is silent", () => sleep(1100), "a timeout"],
  ["a tool is running", (run) => run.safeTool("search", {}, () => sleep(4900)).then(() => sleep(900)), "a b c"],
  [
    "the source is silent after a tool",
    (run) => run.safeTool("search", {}, () => sleep(4900)).then(() => sleep(1100)),
    "a timeout",
  ],
  ["an approval is pending", (run) => run.checkTools([{ id: "1", name: "pay" }]) && sleep(5000), "a b c"],
  ["the source breaks", () => Promise.reject({ code: "ECONNRESET" }), "a connection"],
])("when %s", async (_, pause, expected) => {
  const run = start();
  async function* source() {
    yield "a";
    await pause(run);
    yield "b";
    await pause(run);
    yield "c";
  }
  expect(await read(run, source)).toBe(expected);
});

it("does not blame the source for a slow reader", async () => {
  const source = async function* () {
    yield* ["a", "b"];
  };
  expect(await read(start(), source, () => sleep(5000))).toBe("a b");
});

it("aborts the source, counts what came and leaves no timer when the reader stops", async () => {
  const run = start();
  let signal;
  const { data } = await run.safeStream(async function* (given) {
    signal = given;
    for (;;) yield "12345678";
  });
  for await (const _ of data) break;
  expect([signal.aborted, run.tokensUsed, vi.getTimerCount()]).toEqual([true, 2, 0]);
});

it("adds up Anthropic's usage across chunks", async () => {
  const run = start();
  await read(run, async function* () {
    yield {
      type: "message_start",
      message: { content: [], usage: { input_tokens: 10, cache_read_input_tokens: 90, output_tokens: 1 } },
    };
    yield { type: "content_block_delta", delta: { type: "text_delta", text: "Hi" } };
    yield { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 25 } };
  });
  expect(run.tokensUsed).toBe(125);
});

it.each([
  ["closed", (stream) => stream[Symbol.asyncIterator]().return()],
  ["cancelled", (_, controller) => controller.abort()],
])("frees the budget of a stream that is %s before it is read", async (_, drop) => {
  const run = createGuard({ limits: { token_budget: 150 } }).startRun();
  await run.safeLlm(() => ({ usage: { prompt_tokens: 100, completion_tokens: 0 } }));
  const controller = new AbortController();
  let signal;
  const open = (given) => {
    signal = given;
    return (async function* () {})();
  };
  const { data } = await run.safeStream(open, { signal: controller.signal });
  await drop(data, controller);
  expect([signal.aborted, run.preflight().shouldBreak]).toEqual([true, false]);
});
