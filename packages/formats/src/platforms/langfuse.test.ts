import { expect, it } from "vitest";
import { outline, runOf } from "../../test/span-builders";

const at = (second) => `2026-03-01T10:00:0${second}.000Z`;
const observation = (name, type, second, fields) => ({
  id: name,
  traceId: "t",
  name,
  type,
  startTime: at(second),
  endTime: at(second + 1),
  ...fields,
});
const tool_calls = [{ id: "c1", function: { name: "rate", arguments: '{"of":"EUR"}' } }];
const observations = [
  observation("rate", "TOOL", 3, {
    input: { args: [], kwargs: { of: "EUR" } },
    level: "ERROR",
    statusMessage: "403 Forbidden",
  }),
  observation("model", "GENERATION", 1, {
    input: JSON.stringify([{ role: "user", content: "Rate?" }]),
    output: { role: "assistant", tool_calls },
    usageDetails: { input: 10, input_cache_read: 90, output: 5, total: 105 },
    modelParameters: { max_tokens: 64 },
  }),
];
const trace = { id: "t", timestamp: at(0), sessionId: "s", htmlPath: "/project/p/traces/t" };
const snakeCase = (record) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), value]));

it.each([
  ["a trace from the API", { ...trace, observations }],
  ["a download from the web app", { trace, observations }],
  ["a page of observations", { data: observations, meta: {} }],
  ["rows exported to blob storage", observations.map(snakeCase)],
])("reads %s", (_, records) => {
  const run = runOf(records);
  expect(outline(run)).toEqual(["user: Rate?", "model:", 'rate({"of":"EUR"}) -> ? [permission]']);
  expect(run).toMatchObject({ id: "t", format: "langfuse" });
  expect(run.steps[1]).toMatchObject({ max_output_tokens: 64, usage: { input_tokens: 100, cache_read_tokens: 90 } });
});

it("reads the task and the answer of a trace listed without its observations", () => {
  const run = runOf({ data: [{ ...trace, input: "Rate?", output: { answer: "1.1" }, observations: ["model"] }] });
  expect(outline(run)).toEqual(["user: Rate?", "model: 1.1"]);
  expect(run.conversation_id).toBe("s");
});
