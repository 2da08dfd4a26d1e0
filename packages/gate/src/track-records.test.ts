import { planFixes } from "@faultpath/autofix";
import { resolve } from "@faultpath/resolver";
import { expect, it } from "vitest";
import { found, smallAtlas } from "#testing/small-atlas";
import { gateFixes } from "./gate-fixes";
import { buildTrackRecords } from "./track-records";

const outcome = (observed_on, fields = {}) => ({
  fix_id: "a-1",
  target_failure: "a",
  fix_type: "guard_patch",
  source: "replay",
  decision: "keep",
  failures_mitigated: 5,
  observed_on,
  ...fields,
});
const several = (count) => Array.from({ length: count }, (_, run) => outcome([`run ${run}`]));
const recordOf = (outcomes, imported) => buildTrackRecords(outcomes, imported).a.guard_patch;

function modeAfter(outcomes) {
  const fix = {
    type: "guard_patch",
    safety: "high",
    timeline: "immediate",
    policy: { guards: { retries: "enforced" } },
  };
  const atlas = smallAtlas(["a>b"], { a: { fix } });
  const resolution = resolve([found("a", { confidence: 1 }), found("b")], { atlas });
  const plan = planFixes(resolution, { atlas, trackRecords: buildTrackRecords(outcomes) });
  return gateFixes(plan, resolution, { atlas }).gate.mode;
}

it("does not let one or two lucky runs unlock auto-apply, even for the surest diagnosis", () => {
  expect([1, 2, 5].map((count) => modeAfter(several(count)))).toEqual(["staged_review", "staged_review", "auto_apply"]);
});

it("counts a replay only if it shows a run not seen before", () => {
  const repeats = [outcome(["x", "y"]), outcome(["x", "y"]), outcome(["y"])];
  expect(recordOf(repeats)).toEqual({ attempts: 1, rollbacks: 0, effectiveness: 0.6 });
  expect(recordOf([...repeats, outcome(["y", "z"])]).attempts).toBe(2);
});

it("counts a rollback against the fix", () => {
  const undone = outcome(["run 0"], { decision: "rollback", failures_mitigated: 0 });
  expect(recordOf([...several(4), undone])).toEqual({ attempts: 5, rollbacks: 1, effectiveness: 0.8 });
});

it("pools imported totals by their attempts, and discounts them too", () => {
  const imported = (attempts) => ({ a: { guard_patch: { attempts, rollbacks: 0, effectiveness: 0.9 } } });
  expect(recordOf([], imported(1)).effectiveness).toBe(0.58);
  expect(recordOf(several(1), imported(9)).effectiveness).toBe(0.91);
});
