import { expect, it } from "vitest";
import { createGuard } from "..";

const start = (options) => createGuard({ limits: { token_budget: 1000, max_loop_count: 20 } }, options).startRun();
const costing = (total_tokens) => async () => ({ usage: { total_tokens } });

it.each([
  [{ choices: [], usage: { prompt_tokens: 90, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 50 } } }],
  [
    {
      content: [],
      usage: { input_tokens: 20, cache_read_input_tokens: 40, cache_creation_input_tokens: 30, output_tokens: 10 },
    },
  ],
  [{ usage: { inputTokens: 1, outputTokens: 1 }, totalUsage: { inputTokens: 90, outputTokens: 10 } }],
  [{ content: "", usage_metadata: { input_tokens: 90, output_tokens: 10 } }],
  [{ usageMetadata: { promptTokenCount: 60, candidatesTokenCount: 10, totalTokenCount: 100 } }],
  [{ message: { content: "" }, prompt_eval_count: 90, eval_count: 10 }],
  [{ choices: [{ message: { content: "x".repeat(400) } }], usage: { total_tokens: Number.NaN } }],
  ["x".repeat(400)],
])("counts 100 tokens in reply %#", async (reply) => {
  const run = start();
  await run.safeLlm(() => reply);
  expect(run.tokensUsed).toBe(100);
});

it("counts the prepared prompt and the reply with the user's counter", async () => {
  const run = start({ countTokens: (text) => text.split(" ").length });
  run.prepare([{ role: "user", content: "one two three" }]);
  await run.safeLlm(() => "four five");
  expect(run.tokensUsed).toBe(5);
});

it("keeps parallel calls from overrunning together", async () => {
  const run = start();
  await run.safeLlm(costing(250));
  const results = await Promise.all(Array.from({ length: 10 }, () => run.safeLlm(costing(250))));
  expect([results.filter(({ success }) => success).length, run.tokensUsed]).toEqual([3, 1000]);
});

it("is shared with sub-agents, whose other counters are their own", async () => {
  const run = start();
  const [first, second] = [run.subAgent("a"), run.subAgent("a")];
  for (const n of [1, 2, 3]) await first.safeTool("read", { n }, () => Promise.reject(new Error("down")));
  expect([first, second, run].map((agent) => agent.preflight().reason)).toEqual([
    "tool_failures",
    undefined,
    undefined,
  ]);
  await Promise.all([second.safeLlm(costing(600)), second.subAgent("b").safeLlm(costing(400))]);
  await run.receive("Go on");
  expect(run.preflight().reason).toBe("token_budget");
});

it("refuses a counter that gives no number, and estimates where one throws", async () => {
  expect(() => start({ countTokens: (text) => [...text] })).toThrow("countTokens must return");
  const run = start({ countTokens: (text) => (text.includes("<|") ? JSON.parse("") : 1) });
  await run.safeLlm(() => "<|endoftext|>");
  expect(run.tokensUsed).toBe(4);
});
