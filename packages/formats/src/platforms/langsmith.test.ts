import { expect, it } from "vitest";
import { outline, runOf } from "../../test/span-builders";

const at = (second) => `2026-03-01T10:00:0${second}.000000`;
const run = (id, run_type, second, fields) => ({
  id,
  name: id,
  run_type,
  start_time: at(second),
  end_time: at(second + 1),
  ...fields,
});
const question = { type: "human", content: "Rate?" };
const call = { type: "ai", content: "", tool_calls: [{ id: "c1", name: "rate", args: { of: "EUR" } }] };
const children = [
  run("model", "llm", 1, {
    inputs: { messages: [[question]] },
    outputs: { generations: [[{ message: call }]] },
    prompt_tokens: 40,
  }),
  run("rate", "tool", 3, {
    inputs: { input: "{'of': 'EUR'}" },
    status: "error",
    error: "TimeoutError('slow')Traceback (most recent call last):\n  File",
  }),
];
const root = run("graph", "chain", 0, {
  end_time: at(9),
  extra: { metadata: { thread_id: "th" } },
  error: "GraphRecursionError('Recursion limit of 25 reached')",
});
const flat = [
  { ...root, trace_id: "graph" },
  ...children.map((child) => ({ ...child, trace_id: "graph", parent_run_id: "graph" })),
];

it.each([
  ["a list from the API", flat.toReversed()],
  ["a page of a query", { runs: flat, cursors: {} }],
  ["a tree of child runs", { ...root, child_runs: children }],
])("reads %s", (_, records) => {
  const read = runOf(records);
  expect(outline(read)).toEqual(["user: Rate?", "model:", 'rate({"of":"EUR"}) -> ? [timeout]']);
  expect(read).toMatchObject({
    id: "graph",
    format: "langsmith",
    conversation_id: "th",
    ending: { reason: "step_limit" },
  });
  expect(read.steps[1]).toMatchObject({ usage: { input_tokens: 40 }, started_at: Date.UTC(2026, 2, 1, 10, 0, 1) });
  expect(read.steps[2].error.message).toBe("TimeoutError('slow')");
});

it("reads a root run exported without its children", () => {
  const messages = [
    question,
    call,
    { type: "tool", tool_call_id: "c1", content: "1.1" },
    { type: "ai", content: "1.1" },
  ];
  const alone = run("graph", "chain", 0, {
    trace_id: "graph",
    inputs: { messages: [question] },
    outputs: { messages },
  });
  expect(outline(runOf(alone))).toEqual(["user: Rate?", "model:", 'rate({"of":"EUR"}) -> 1.1', "model: 1.1"]);
});

it("sees a run whose patch has not come as open", () => {
  const pending = flat.map((each) => ({ ...each, end_time: null, error: null, status: "pending" }));
  const read = runOf(pending);
  expect(read.ending).toEqual({ state: "open" });
  expect(read.steps[2].result_source).toBeUndefined();
});

it("reads a retriever's documents", () => {
  const documents = [{ page_content: "EUR is 1.1", type: "Document", metadata: { score: 0.4 } }];
  const { steps } = runOf(run("search", "retriever", 0, { inputs: { query: "EUR" }, outputs: { documents } }));
  expect(steps).toMatchObject([{ query: "EUR", documents: [{ content: "EUR is 1.1", score: 0.4 }] }]);
});
