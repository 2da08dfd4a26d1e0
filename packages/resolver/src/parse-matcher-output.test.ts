import { expect, it } from "vitest";
import { found } from "#testing/small-atlas";
import { parseMatcherOutput } from "./parse-matcher-output";

it.each([
  [{ failures: [] }, "must be a list"],
  [[null], "Entry 1 of the matcher output must be an object, not null."],
  [[found("a"), { diagnosed: true, confidence: 1 }], 'Entry 2 of the matcher output has no "failure_id"'],
  [[{ failure_id: "a", confidence: 1 }], '("a") has no "diagnosed"'],
  [[found("a", { diagnosed: "false" })], 'has "false" as its "diagnosed", which must be true or false.'],
  [[found("a", { confidence: 70 })], 'has 70 as its "confidence", which must be a number from 0 to 1.'],
  [[found("a", { confidence: Number.NaN })], 'has NaN as its "confidence"'],
  [[found("a", { diagnosed: false, confidence: -1 })], 'has -1 as its "confidence"'],
  [[found("a", { signals: { loud: "no" } })], 'has an invalid "signals"'],
  [[found("a", { step: 1.5 })], '"step"'],
  [[found("a", { owner: "toString" })], '"owner"'],
  [[found("a", { evidence: [{ step: 1 }] })], '"evidence"'],
  [[found("a", { details: { tool: {} } })], '"details"'],
  [[found("a"), found("b"), found("a")], 'Entries 1 and 3 of the matcher output both diagnose "a"'],
])("refuses %j", (value, message) => {
  expect(() => parseMatcherOutput(value)).toThrow(
    expect.objectContaining({ code: "FAULTPATH_BAD_MATCHER_OUTPUT", message: expect.stringContaining(message) }),
  );
});

it("lets other tools' extra fields through", () => {
  const output = [found("a", { threshold: 0.6, applied_modifiers: [] })];
  expect(parseMatcherOutput(output)).toBe(output);
});
