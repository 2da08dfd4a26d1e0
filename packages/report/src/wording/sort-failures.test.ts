import { expect, it } from "vitest";
import { buildDiagnosis } from "#testing/build-diagnosis";
import { sortFailures } from "./sort-failures";

it("puts a cause before its effect, and keeps apart what the root did not lead to", () => {
  const failures = ["root", { id: "end", caused_by: ["cap"] }, "stray", { id: "cap", caused_by: ["root"] }];
  const { effects, others } = sortFailures(buildDiagnosis({ failures }));
  expect([effects, others].map((list) => list.map(({ id }) => id))).toEqual([["cap", "end"], ["stray"]]);
});
