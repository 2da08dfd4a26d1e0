import { resolve } from "@faultpath/resolver";
import { expect, it } from "vitest";
import { found, smallAtlas } from "#testing/small-atlas";
import { planFixes } from "./plan-fixes";

const fix = (type, fields = {}) => ({ type, safety: "high", timeline: "immediate", summary: "Mend it", ...fields });
const hold = { policy: { approvals: { dangerous_tools: ["{tool}"] } } };
const plan = (atlas, findings, options = {}) => planFixes(resolve(findings, { atlas }), { atlas, topK: 9, ...options });

it("applies causes first, through failures that get no fix, and otherwise by type", () => {
  const atlas = smallAtlas(["a>b", "b>c"], {
    a: { fix: fix("workflow_patch") },
    c: { fix: fix("prompt_patch") },
    z: { fix: fix("config_patch") },
  });
  const trackRecords = { c: { prompt_patch: { attempts: 5, rollbacks: 0, effectiveness: 1 } } };
  const findings = ["a", "b", "c", "z"].map((id) => found(id));
  expect(plan(atlas, findings, { trackRecords }).apply_order.map((id) => id[0])).toEqual(["z", "a", "c"]);
});

it("puts every failure in the action plan, even one whose fix is too risky to offer", () => {
  const atlas = smallAtlas([], { a: { fix: fix("guard_patch", { safety: "low", timeline: "long_term" }) }, b: {} });
  expect(plan(atlas, [found("a"), found("b", { owner: "tool" })])).toMatchObject({
    fixes: [],
    action_plan: {
      immediate: [],
      short_term: [{ failure: "b", owner: "tool", action: "Advice on b." }],
      long_term: [{ failure: "a", owner: "model", action: "Mend it" }],
    },
  });
});

it("tells an edit from what is in place and from advice", () => {
  const atlas = smallAtlas([], { a: { fix: fix("guard_patch", hold) } });
  const of = (tool, policy) => plan(atlas, [found("a", tool && { details: { tool } })], { policy }).fixes[0];
  const policy = { approvals: { dangerous_tools: ["pay"] } };
  expect(of("pay")).toMatchObject({ kind: "edit", policy });
  expect(of("pay", policy)).toMatchObject({ kind: "in_place", id: of("pay").id, changes: [] });
  expect(of("wipe").id).not.toBe(of("pay").id);
  expect(of(undefined)).toMatchObject({ kind: "advice", note: expect.stringContaining("On this evidence") });
});

it("fixes first what the run never got past, and the earlier of two equal roots", () => {
  const atlas = smallAtlas([], Object.fromEntries(["a", "b", "c"].map((id) => [id, { fix: fix("guard_patch") }])));
  const findings = [found("a", { confidence: 1, recovered: true }), found("b", { step: 9 }), found("c", { step: 2 })];
  expect(plan(atlas, findings).fixes.map((planned) => planned.target_failure)).toEqual(["c", "b", "a"]);
});

it("finds two retrieval fixes in conflict", () => {
  const retrieval = { cluster: "retrieval", fix: fix("guard_patch") };
  const { conflicts, fixes } = plan(smallAtlas([], { a: retrieval, b: retrieval }), [found("a"), found("b")]);
  expect(conflicts).toEqual([{ fixes: fixes.map(({ id }) => id), reason: expect.stringContaining("retrieval") }]);
});
