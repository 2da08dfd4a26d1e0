import { expect, it } from "vitest";
import { onlyRun } from "../../test/steps";

const run = {
  id: "r",
  format: "faultpath",
  steps: [{ kind: "tool", name: "pay", source: {} }],
  ending: { state: "open" },
  decisions: [{ guard: "approvals", action: "hold", enforced: true, reason: "It pays." }],
};

it("reads a run back whole", () => {
  expect(onlyRun(JSON.stringify({ schema_version: 1, ...run }))).toEqual(run);
});

it("refuses a newer version", () => {
  expect(() => onlyRun({ schema_version: 2, format: "faultpath" }, { strict: false })).toThrow(/version 2.*Upgrade/);
});

it("names the field that is wrong", () => {
  expect(() => onlyRun({ ...run, steps: [{ kind: "tool", name: 7, source: {} }] })).toThrow("steps[0].name");
  expect(() => onlyRun({ ...run, steps: [{ kind: "model", source: {}, prompt: [[0, 9]] }] })).toThrow("points past");
});
