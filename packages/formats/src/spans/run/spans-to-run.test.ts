import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { agent, calls, chat, failed, outline, returns, runOf, says, span, tool } from "../../../test/span-builders";

const task = says("user", "Pay it");
const pay = calls("c1", "pay", { to: "Ana" });
const history = [task, pay, returns("c1", "paid")];
const root = span("root", [0, 100], agent("payer"));
const asks = span("m1<root", [1, 10], chat([task], pay));
const pays = span("x1<root", [11, 20], tool("pay", "c1", { to: "Ana" }, "paid"));
const answers = span("m2<root", [30, 40], chat(history, says("assistant", "Done")));
const STEPS = ["user: Pay it", "model:", 'pay({"to":"Ana"}) -> paid', "model: Done"];

describe("calls", () => {
  it("makes one step of a call that was written, run and echoed", () => {
    const run = runOf([root, asks, pays, answers]);
    expect(outline(run)).toEqual(STEPS);
    expect(run.steps[2]).toMatchObject({ agent: "payer", source: { span_id: "m1" }, result_source: { span_id: "x1" } });
    expect(run.steps[2].ended_at - run.steps[2].started_at).toBe(9);
    expect(run.prompt_items.map(({ type }) => type)).toEqual(["text", "call", "result"]);
  });

  it("gives the same run for spans in any order, and for spans sent twice", () => {
    const spans = [root, asks, pays, answers];
    const expected = runOf(spans);
    fc.assert(
      fc.property(fc.shuffledSubarray([...spans, pays, asks], { minLength: 6 }), (shuffled) => {
        expect(runOf(shuffled)).toEqual(expected);
      }),
    );
  });

  it("orders spans that all start in the same millisecond", () => {
    const tied = [answers, pays, asks].map((each) => ({
      ...each,
      start_time: root.start_time,
      end_time: root.end_time,
    }));
    expect(outline(runOf([...tied, root]))).toEqual(STEPS);
  });

  it("makes two steps of two executions of one call", () => {
    const again = span("x2<root", [15, 25], tool("pay", "c1", { to: "Ana" }, "paid again"));
    const steps = runOf([root, asks, pays, again, answers]).steps.filter(({ kind }) => kind === "tool");
    expect(steps).toMatchObject([
      { call_id: "c1", result: "paid" },
      { call_id: "c1", result: "paid again" },
    ]);
  });

  it("pairs tool spans that have no id by their arguments", () => {
    const both = { role: "assistant", parts: [...pay.parts, ...calls("c2", "pay", { to: "Bo" }).parts] };
    const run = runOf([
      span("m1", [1, 10], chat([task], both)),
      span("x1", [11, 20], tool("pay", undefined, { to: "Bo" }, "Bo paid")),
      span("x2", [12, 20], tool("pay", undefined, { to: "Ana" }, "Ana paid")),
    ]);
    expect(outline(run).slice(2)).toEqual(['pay({"to":"Ana"}) -> Ana paid', 'pay({"to":"Bo"}) -> Bo paid']);
  });

  it("does not count a call again when the span that wrote it is missing", () => {
    const unnamed = span("x1<root", [11, 20], tool("pay", undefined, { to: "Ana" }, "paid"));
    for (const execution of [pays, unnamed]) {
      expect(runOf([root, execution, answers]).steps.filter(({ kind }) => kind === "tool")).toHaveLength(1);
    }
  });

  it("keeps apart calls whose id is just the tool's name", () => {
    const [first, second] = [calls("pay", "pay", { to: "Ana" }), calls("pay", "pay", { to: "Bo" })];
    const middle = [task, first, returns("pay", "one")];
    const run = runOf([
      span("m1", [1, 2], chat([task], first)),
      span("x1", [3, 4], tool("pay", "pay", { to: "Ana" }, "one")),
      span("m2", [5, 6], chat(middle, second)),
      span("x2", [7, 8], tool("pay", "pay", { to: "Bo" }, "two")),
      span("m3", [9, 10], chat([...middle, second, returns("pay", "two")], says("assistant", "Done"))),
    ]);
    expect(outline(run).filter((line) => line.startsWith("pay"))).toEqual([
      'pay({"to":"Ana"}) -> one',
      'pay({"to":"Bo"}) -> two',
    ]);
  });

  it("counts once what two instrumentations record, nested or side by side", () => {
    const usage = { "gen_ai.usage.input_tokens": 50 };
    const inner = span("sdk<m1", [2, 9], chat(undefined, undefined, usage));
    const beside = span("sdk<root", [2, 9], chat([task], pay));
    const server = span("mcp<x1", [12, 19], tool("pay"));
    expect(outline(runOf([root, asks, beside, pays, server, answers]))).toEqual(STEPS);
    const run = runOf([root, asks, inner, pays, answers]);
    expect(outline(run)).toEqual(STEPS);
    expect(run.steps[1].usage).toEqual({ input_tokens: 50 });
  });

  it("keeps the failures inside a tool that reported none", () => {
    const request = span("GET<x1", [12, 13], { "http.response.status_code": 503 }, failed());
    const [, , step] = runOf([root, asks, pays, request, answers]).steps;
    expect(step.error).toBeUndefined();
    expect(step.inner_errors).toEqual([{ type: "server", message: "HTTP 503", status: 503 }]);
  });

  it("takes a prompt that a length limit cut short as not recorded", () => {
    const cut = { ...asks.attributes, "gen_ai.input.messages": asks.attributes["gen_ai.input.messages"].slice(0, 30) };
    expect(outline(runOf([span("m1", [1, 2], cut)]))).toEqual(["model:", 'pay({"to":"Ana"}) -> ?']);
  });

  it("survives spans that are each other's parents, and a very deep trace", () => {
    expect(outline(runOf([span("a<b", [1, 2], asks.attributes), span("b<a", [0, 3], agent("x"))]))).toHaveLength(3);
    const deep = Array.from({ length: 12_000 }, (_, at) => span(`s${at + 1}<s${at}`, [0, 9], {}));
    expect(outline(runOf([...deep, span("m<s12000", [1, 2], asks.attributes)]))).toHaveLength(3);
  });
});

describe("threads", () => {
  const helper = (at) => [
    span("helper<root", [at, at + 5], agent("helper")),
    span("h1<helper", [at + 1, at + 4], chat([says("user", "Check")], says("assistant", "Fine"))),
  ];

  it("gives one to an agent that returns control", () => {
    expect(outline(runOf([root, asks, pays, ...helper(21), answers])).slice(3)).toEqual([
      "> user: Check",
      "> model: Fine",
      "model: Done",
    ]);
  });

  it("gives none to an agent that takes over", () => {
    const run = runOf([root, asks, pays, ...helper(21)]);
    expect(run.steps.at(-1)).toMatchObject({ content: "Fine", agent: "helper" });
    expect(run.steps.at(-1).thread).toBeUndefined();
  });
});

describe("the ending", () => {
  const rootThat = (more) => ({ ...root, ...more });
  const request = span("http", [0, 101], { "http.status_code": 500 }, failed());

  it.each([
    ["an answer", [root, asks, pays, answers], { state: "answered" }],
    ["a closed root and no answer", [root, asks, pays], { state: "cut_off", reason: "closed" }],
    ["a root that is yet to come", [asks, pays], { state: "open" }],
    ["a root with no end", [rootThat({ end_time: undefined }), asks, pays], { state: "open" }],
    ["a pause for a person", [rootThat(failed("GraphInterrupt: approve?")), asks, pays], { state: "open" }],
    ["a lone model call", [{ ...asks, parent_span_id: undefined }], { state: "unknown" }],
    ["tool spans alone", [root, pays], { state: "unknown" }],
    [
      "a cap on turns",
      [rootThat(failed("Max turns (1) exceeded")), asks, pays],
      { state: "cut_off", reason: "step_limit" },
    ],
    [
      "a recursion limit",
      [rootThat(failed("Recursion limit of 25 reached")), asks, pays],
      { state: "cut_off", reason: "step_limit" },
    ],
    [
      "a cap on tokens",
      [rootThat(failed("Exceeded the total_tokens_limit of 900")), asks],
      { state: "cut_off", reason: "token_budget" },
    ],
    ["a failure before any step", [rootThat(failed("Invalid API key"))], { state: "cut_off", error: { type: "auth" } }],
    [
      "the agent's error, not its request's",
      [request, rootThat({ parent_span_id: "http", ...failed("Request timed out") }), asks, pays],
      { state: "cut_off", reason: "error", error: { type: "timeout" } },
    ],
    [
      "a tool's result returned as the answer",
      [rootThat({ attributes: { ...agent("payer"), final_result: "paid" } }), asks, pays],
      { state: "answered" },
    ],
  ])("with %s", (_, spans, ending) => {
    expect(runOf(spans).ending).toMatchObject(ending);
  });
});
