import { readFileSync } from "node:fs";
import { planFixes } from "@faultpath/autofix";
import { resolve } from "@faultpath/resolver";
import { describe, expect, it } from "vitest";
import { describeWithShared, shared } from "#testing/needs";
import { referenceCases } from "#testing/reference";
import { found, smallAtlas } from "#testing/small-atlas";
import { gateFixes } from "./gate-fixes";
import { buildTrackRecords } from "./track-records";

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));

describeWithShared("the reference cases", () => {
  it.each([
    ["fix_top2", 2, false],
    ["fix_top1_learned", 1, true],
  ])("agree on %s", (field, topK, learned) => {
    const store = JSON.parse(readFileSync(shared("reference", "learning", "fix_effectiveness.json"), "utf8"));
    const imported = mapValues(store, (types) =>
      mapValues(types, (r) => ({ attempts: r.attempts, rollbacks: r.rollback, effectiveness: r.effectiveness_score })),
    );
    const trackRecords = learned ? buildTrackRecords([], imported) : undefined;
    const cases = referenceCases();
    expect(cases).toHaveLength(192);
    for (const { name, matcher_output, [field]: expected } of cases) {
      const resolution = resolve(matcher_output);
      const plan = planFixes(resolution, { topK, trackRecords });
      const { fixes, gate } = gateFixes(plan, resolution);
      const priorities = plan.priorities.map(({ failure, score }) => [failure, score]);
      expect(priorities, name).toEqual(Object.entries(expected.priorities));
      expect(fixes, name).toMatchObject(expected.fixes);
      expect(gate.mode, name).toBe(expected.gate_mode);
    }
  });
});

describe("gateFixes", () => {
  const fix = {
    type: "guard_patch",
    safety: "high",
    timeline: "immediate",
    policy: { guards: { retries: "enforced" } },
  };
  const proven = { a: { guard_patch: { attempts: 9, rollbacks: 0, effectiveness: 1 } } };
  function gated({ a = {}, b = {}, trackRecords = proven, settings = undefined, signals = {}, topK = 1 }) {
    const atlas = smallAtlas(["a>b"], { a: { fix: { ...fix, ...a } }, b: { fix: { ...fix, ...b } } });
    const resolution = resolve([found("a", { confidence: 1 }), found("b", { confidence: 1, signals })], { atlas });
    return gateFixes(planFixes(resolution, { atlas, trackRecords, topK }), resolution, { atlas, settings });
  }

  it("shows its arithmetic", () => {
    expect(gated({ trackRecords: {} }).fixes[0]).toMatchObject({
      mode: "staged_review",
      arithmetic: "0.35 × 1 priority + 0.3 × 0 track record + 0.2 × 1 root score + 0.15 × 1 safety = 0.7",
      reasons: ["The score reaches 0.65, but not the 0.85 needed for auto_apply."],
    });
  });

  it.each([
    [{}, []],
    [{ a: { policy: undefined } }, ["advice_only"]],
    [{ a: { type: "workflow_patch" } }, ["workflow_patch"]],
    [{ a: { safety: "medium" }, trackRecords: {} }, ["safety", "review_required", "invalid_plan"]],
    [{ b: { safety: "medium" }, topK: 2 }, ["invalid_plan"]],
    [{ b: { blocked_by: ["bluff"] }, signals: { bluff: true } }, ["blocking_signal"]],
    [{ b: { blocked_by: ["bluff"] }, signals: { bluff: false } }, []],
  ])("given %j, blocks with %j", (setup, blockers) => {
    const mode = blockers.length > 0 ? "proposal_only" : "auto_apply";
    expect(gated(setup).fixes[0]).toMatchObject({ blockers, mode });
  });

  it("gives a set its most restrictive mode and lowest score", () => {
    expect(gated({ topK: 2 }).gate).toEqual({ mode: "proposal_only", score: 0.5075 });
  });

  it("takes weights and thresholds from the policy", () => {
    const settings = { weights: { safety: 0.05 }, thresholds: { auto_apply: 0.6, staged_review: undefined } };
    expect(gated({ trackRecords: {}, settings }).gate).toEqual({ mode: "auto_apply", score: 0.6 });
  });
});
