import { expect, it } from "vitest";
import { found, smallAtlas } from "#testing/small-atlas";
import { explain } from "./explain";
import { resolve } from "./resolve";

const atlas = smallAtlas(["call>loop", "loop>end", "call>drift"], {
  call: { title: "Invalid tool call", cluster: "tool" },
  loop: { title: "Tool call loop", cluster: "tool" },
  end: { title: "Failed termination", signals: [{ id: "silent", label: "the run ended with no answer" }] },
  drift: { title: "RAG drift" },
});
const resolution = resolve(
  [
    found("call", { step: 4, summary: "search was given a date that it rejects" }),
    found("loop", { step: 4, last_step: 11, summary: "the same call and error, 4 times" }),
    found("end", { step: 14, signals: { silent: true, loud: false } }),
    found("drift"),
    found("slow_tool", { step: 2, recovered: true }),
  ],
  { atlas },
);

it.each(["brief", "standard", "verbose"])("explains at the %s level", (detail) => {
  expect(explain(resolution, { atlas, detail })).toMatchSnapshot();
});

it("does not call a run without findings correct", () => {
  expect(explain(resolve([]))).toBe("No known failure was found.");
});

it("refuses an unknown level", () => {
  expect(() => explain(resolution, { detail: "full" })).toThrow(/brief, standard or verbose/);
});
