import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { describe, expect, it, vi } from "vitest";
import { DRIFT, fixProject, HASTY, OPEN_GATE } from "#testing/fix-project";
import { describeWithShared, shared } from "#testing/needs";
import { referenceCases } from "#testing/reference";
import { found, smallAtlas } from "#testing/small-atlas";
import { readKpis } from "./read-kpis";
import { runDiagnosis } from "./run-diagnosis";
import { runFix } from "./run-fix";
import { runPipeline } from "./run-pipeline";

const POLICY = "faultpath.policy.yaml";

describeWithShared("the reference cases, through the whole pipeline", () => {
  it("agree, and nothing is written", async () => {
    const { root } = fixProject();
    const learningDir = shared("reference", "learning");
    for (const { name, matcher_output, fix_top2, fix_top1_learned } of referenceCases()) {
      const learned = await runPipeline(matcher_output, { root, useLearning: true, learningDir });
      expect(learned, name).toMatchObject({
        fixes: fix_top1_learned.fixes,
        summary: { gate_mode: fix_top1_learned.gate_mode },
      });
      const two = await runFix(runDiagnosis(matcher_output), { root, topK: 2 });
      expect(two, name).toMatchObject({ fixes: fix_top2.fixes, summary: { gate_mode: fix_top2.gate_mode } });
    }
    expect(readdirSync(root)).toEqual([]);
  });
});

describe("the gate's modes", () => {
  it("changes nothing without autoApply", async () => {
    const { root, read } = fixProject({ [POLICY]: OPEN_GATE });
    const evaluationRunner = vi.fn();
    const { summary } = await runPipeline(HASTY, { root, record: true, evaluationRunner });
    expect(summary).toMatchObject({ gate_mode: "auto_apply", applied: false });
    expect(read()).toBe(OPEN_GATE);
    expect(evaluationRunner).not.toHaveBeenCalled();
  });

  it.each([
    [0.7, "proposed", false],
    [1, "staged", true],
  ])("at confidence %s, a fix is %s even under autoApply", async (confidence, status, inPatches) => {
    const { root, read, path } = fixProject();
    const { fixes } = await runPipeline([{ ...HASTY[0], confidence }, HASTY[1]], { root, autoApply: true });
    expect(fixes[0].status).toBe(status);
    expect(existsSync(path(`patches/${fixes[0].id}.fix.json`))).toBe(inPatches);
    expect(read()).toBeNull();
  });

  it("applies once, and learns nothing from a prediction", async () => {
    const { root, read, history } = fixProject({ [POLICY]: OPEN_GATE });
    const first = await runPipeline(HASTY, { root, autoApply: true });
    expect(first).toMatchObject({ summary: { applied: true }, evaluation: { method: "prediction", decision: "keep" } });
    const fixed = read();
    expect(fixed.startsWith(OPEN_GATE) && fixed.includes("two readings")).toBe(true);

    const second = await runPipeline(HASTY, { root, autoApply: true });
    expect(second).toMatchObject({ summary: { applied: false }, fixes: [{ status: "in_place" }] });
    expect(read()).toBe(fixed);
    expect(history()).toMatchObject({ changes: [{ state: "applied" }], outcomes: [] });
  });

  it("applies several fixes as one change", async () => {
    const { root, read, history } = fixProject({ [POLICY]: OPEN_GATE });
    await runPipeline([HASTY[0], ...DRIFT], { root, autoApply: true, topK: 2 });
    expect(read()).toMatch(/prompt_rules: enforced\n {2}relevance_filter: enforced/);
    expect(history().changes).toHaveLength(1);
  });
});

describe("a runner", () => {
  const tried = async (evaluationRunner, options = {}) => {
    const project = fixProject({ [POLICY]: OPEN_GATE });
    const result = await runPipeline(HASTY, { root: project.root, autoApply: true, evaluationRunner, ...options });
    return { ...project, result };
  };

  it("finds the fix in the policy file and in its bundle", async () => {
    const { root, read } = fixProject({ [POLICY]: OPEN_GATE });
    const evaluationRunner = ({ autofix, policy }) => ({
      success: read().includes(policy.prompt.rules[0]) && autofix.recommended_fixes.length === 1,
      failure_count: 0,
      root: null,
      has_hard_regression: false,
    });
    expect((await runPipeline(HASTY, { root, autoApply: true, evaluationRunner })).summary.applied).toBe(true);
    const { track_records } = await readKpis({ root });
    expect(track_records.premature_model_commitment.prompt_patch).toEqual({
      attempts: 1,
      rollbacks: 0,
      effectiveness: 0.588,
    });
  });

  it.each([
    ["throws", () => JSON.parse("{"), "evaluation_failed", 0],
    ["rejects", () => Promise.reject("no"), "evaluation_failed", 0],
    ["hangs", () => new Promise(() => {}), "evaluation_failed", 0],
    ["returns nothing", () => {}, "evaluation_failed", 0],
    ["returns nonsense", () => ({ success: "yes" }), "evaluation_failed", 0],
    ["misspells its alarm", () => ({ success: true, hasHardRegression: true }), "evaluation_failed", 0],
    ["reports a regression", () => ({ success: true, has_hard_regression: true }), "runner_reported_regression", 1],
    ["finds more failures", () => ({ success: true, failure_count: 3 }), "failure_count_increase", 1],
  ])("that %s means rollback", async (_name, runner, type, outcomes) => {
    const { result, read, history } = await tried(runner, { evaluationTimeoutMs: 20 });
    expect(result).toMatchObject({
      summary: { applied: false },
      fixes: [{ status: "rolled_back" }],
      evaluation: { decision: "rollback", regressions: [{ type }] },
    });
    expect(read()).toBe(OPEN_GATE);
    expect(history().outcomes).toHaveLength(outcomes);
  });

  it("that sees no effect sends the fix to review", async () => {
    const { result, read } = await tried(() => ({ success: true, failure_count: 2 }));
    expect(result.fixes[0].status).toBe("staged");
    expect(read()).toBe(OPEN_GATE);
  });

  it("never costs an edit that was made by hand while it ran", async () => {
    const { root, read, path } = fixProject({ [POLICY]: OPEN_GATE });
    const evaluationRunner = () => writeFileSync(path(), `${read()}# Mine\n`);
    await expect(runPipeline(HASTY, { root, autoApply: true, evaluationRunner })).rejects.toThrow(
      /edited while the fix was tried/,
    );
    expect(read()).toContain("# Mine");
  });
});

describe("a pack's fix", () => {
  const atlasWith = (policy) =>
    smallAtlas([], {
      a: { fix: { type: "guard_patch", safety: "high", timeline: "immediate", summary: "Hold it", policy } },
    });
  const input = [found("a", { details: { tool: "refund" } })];

  it("is filled in and applied", async () => {
    const { root, read } = fixProject({ [POLICY]: OPEN_GATE });
    await runPipeline(input, {
      root,
      autoApply: true,
      atlas: atlasWith({ approvals: { dangerous_tools: ["{tool}"] } }),
    });
    expect(read()).toBe(`${OPEN_GATE}approvals:\n  dangerous_tools:\n    - refund\n`);
  });

  it("is refused if it is no valid policy", async () => {
    const { root, read } = fixProject({ [POLICY]: OPEN_GATE });
    const atlas = atlasWith({ approvals: { dangerous_tool: ["{tool}"] } });
    await expect(runPipeline(input, { root, autoApply: true, atlas })).rejects.toThrow(
      /fix for a .* Did you mean approvals.dangerous_tools/,
    );
    expect(read()).toBe(OPEN_GATE);
  });

  it("is never reported as applied if it is advice", async () => {
    const { root } = fixProject({ [POLICY]: OPEN_GATE });
    expect(await runPipeline(input, { root, autoApply: true, atlas: atlasWith(undefined) })).toMatchObject({
      summary: { applied: false, gate_mode: "proposal_only" },
      fixes: [{ status: "advice" }],
      evaluation: null,
    });
  });
});

describe("stores", () => {
  it.each([
    [".faultpath/history.json", "", /history.json is damaged/],
    [".faultpath/history.json", '{ "version": 1, "changes": {} }', /history.json is damaged: changes/],
    [".faultpath/history.json", '{ "version": 2 }', /version 2.*Upgrade/],
    ["learning/fix_effectiveness.json", "[", /fix_effectiveness.json is damaged/],
    ["learning/fix_effectiveness.json", '{ "a": { "prompt_patch": { "attempts": 5 } } }', /a.prompt_patch.rollback/],
  ])("refuses %s holding %j, and leaves it", async (file, text, message) => {
    const { root, read, path } = fixProject({ "learning/other.json": "", [file]: text });
    await expect(
      runPipeline(HASTY, { root, record: true, useLearning: true, learningDir: path("learning") }),
    ).rejects.toThrow(message);
    expect(read(file)).toBe(text);
  });

  it("records a label with the failures that fell just short, and suggests their threshold", async () => {
    const { root } = fixProject();
    for (const response_length of [300, 400, 500]) {
      const telemetry = {
        response: { alignment_score: 0.2 },
        grounding: { tool_provided_data: false, response_length },
      };
      await runPipeline(telemetry, { root, record: true, outcome: "failed" });
    }
    expect((await readKpis({ root })).suggestions).toMatchObject([
      { threshold_of: "incorrect_output", current: 0.6, suggested: 0.55 },
    ]);
  });
});
