import { expect, it } from "vitest";
import { agent, chat, says, span } from "../../test/span-builders";
import { readRuns } from "../read";
import { readSpan } from "./containers/read-span";
import { OpenTraces } from "./open-traces";

const question = chat([says("user", "Hi")], says("assistant", "Hello"));

function reading(budget) {
  const [ids, warnings] = [[], []];
  const traces = new OpenTraces({ emit: (run) => ids.push(run.id), warn: (message) => warnings.push(message) }, budget);
  const add = (trace_id, id, attributes) => {
    traces.add(readSpan({ ...span(id, [0, 1], attributes), trace_id }), { file: "spans.jsonl", record: 1 });
    traces.sweep();
  };
  const addWhole = (count) => {
    for (let at = 0; at < count; at++) add(`t${at}`, "m", question);
  };
  return { ids, warnings, add, addWhole, end: () => traces.end() };
}

it("holds every trace of a small input until the end", () => {
  const { ids, addWhole, end } = reading(1e6);
  addWhole(50);
  expect(ids).toEqual([]);
  end();
  expect(ids).toEqual(Array.from({ length: 50 }, (_, at) => `t${at}`));
});

it("lets go of ended traces in a large one, and keeps one that is still going", () => {
  const { ids, warnings, add, end } = reading(10_000);
  for (let at = 0; at < 200; at++) {
    add(`t${at}`, "m", question);
    if (at % 10 === 0) add("long", `m${at}<root`, question);
  }
  expect(ids.length).toBeGreaterThan(180);
  add("long", "root", agent("a"));
  end();
  expect([ids.length, warnings]).toEqual([201, []]);
});

it("warns once of spans that come after their trace was closed, and still reads them", () => {
  const { ids, warnings, add, addWhole, end } = reading(10_000);
  addWhole(100);
  add("t0", "late1<m", question);
  add("t0", "late2<m", question);
  end();
  expect(warnings).toEqual([expect.stringMatching(/span late1 came long after the rest of trace t0/)]);
  expect(ids.at(-1)).toBe("t0-late");
});

it("says so when spans show no agent, and passes over such traces among others", () => {
  const request = span("GET", [0, 1], { "http.method": "GET" }, { trace_id: "health" });
  expect(() => readRuns([request])).toThrow(/no agent run/);
  expect(readRuns([request, span("m", [0, 1], question)])).toMatchObject({ runs: [{ id: "t1" }], warnings: [] });
});
