import { expect, it } from "vitest";
import { measureKpis } from "./measure-kpis";
import { suggestThresholds } from "./suggest-thresholds";

const runs = (count, fields = () => ({})) =>
  Array.from({ length: count }, (_, n) => ({
    input: `input ${n}`,
    root: "a",
    failure_count: 2,
    gate_score: 0.9,
    applied: [],
    ...fields(n),
  }));
const label = (failed, confidence) => ({ failed, findings: [{ failure: "a", confidence, threshold: 0.6 }] });
const labels = [label(true, 0.55), label(false, 0.7), label(true, 0.3), label(false, 1), label(true, 0.6)];

it("gives no figure without enough data", () => {
  const kpis = measureKpis(runs(4, () => ({ auto_apply: "keep", applied: ["a"], hard_regression: false })));
  expect(kpis.map(({ value, met }) => [value, met])).toEqual(Array(6).fill([null, null]));
});

it.each([
  ["threshold_boundary_rate", runs(5, (n) => ({ label: labels[n] })), 0.4, false],
  ["fix_dominance", runs(6, (n) => ({ applied: [n < 3 ? "a" : `${n}`] })), 0.5, true],
  ["failure_monotonicity", runs(10, (n) => ({ failure_count: n === 9 ? 3 : 2 })), 0.8, false],
  ["rollback_rate", runs(20, (n) => (n < 10 ? { auto_apply: n === 0 ? "rollback" : "keep" } : {})), 0.1, false],
  ["no_regression_rate", runs(40, (n) => ({ hard_regression: n < 10 })), 1, true],
  ["causal_consistency_rate", runs(9, (n) => ({ input: "same", root: n === 8 ? "b" : "a" })), 0.8, false],
  ["causal_consistency_rate", runs(30), null, null],
])("measures %s", (name, records, value, met) => {
  expect(measureKpis(records).find((kpi) => kpi.name === name)).toMatchObject({ value, met });
});

it("suggests a threshold only where several inputs agree", () => {
  expect(suggestThresholds(runs(9, () => ({ input: "same", label: labels[0] })))).toEqual([]);
  expect(suggestThresholds(runs(3, () => ({ label: labels[0] })))).toMatchObject([
    { threshold_of: "a", suggested: 0.55 },
  ]);
  expect(suggestThresholds(runs(5, (n) => ({ auto_apply: n < 2 ? "rollback" : "keep" })))).toMatchObject([
    { threshold_of: "gate.thresholds.auto_apply", current: 0.85, suggested: 0.91 },
  ]);
});
