import { type Atlas, builtInAtlas } from "@faultpath/atlas";
import type { FixPlan, PlannedFix } from "@faultpath/autofix";
import type { Resolution } from "@faultpath/resolver";
import { type FullSettings, fillSettings, type GateSettings, round } from "./settings";

const MOST_RESTRICTIVE_FIRST = ["proposal_only", "staged_review", "auto_apply"] as const;

export type GateMode = (typeof MOST_RESTRICTIVE_FIRST)[number];

/** A planned fix with the gate's verdict on it. */
export interface Fix extends PlannedFix {
  mode: GateMode;
  score: number;
  /** How the score comes about, in one line. */
  arithmetic: string;
  /** Whatever forces `proposal_only`, whatever the score. */
  blockers: Blocker[];
  /** Why it has this mode, a sentence each. */
  reasons: string[];
}

type Blocker = "safety" | "review_required" | "workflow_patch" | "invalid_plan" | "blocking_signal" | "advice_only";

/** The verdict on a set of fixes: its most restrictive mode and its lowest score, or null for an empty set. */
export interface Gate {
  mode: GateMode | null;
  score: number | null;
}

export interface GateOptions {
  atlas?: Atlas;
  settings?: GateSettings;
}

/** Decides how far each fix of a plan may go without a person. */
export function gateFixes(
  plan: FixPlan,
  resolution: Resolution,
  options: GateOptions = {},
): { fixes: Fix[]; gate: Gate } {
  if (plan.fixes.length === 0) return { fixes: [], gate: { mode: null, score: null } };
  const { weights, thresholds } = fillSettings(options.settings);
  const signals = blockingSignalsThatHold(resolution, options.atlas ?? builtInAtlas);

  const fixes = plan.fixes.map((fix): Fix => {
    const terms: [weight: number, value: number, name: string][] = [
      [weights.priority, fix.priority, "priority"],
      [weights.effectiveness, fix.scaled_effectiveness, "track record"],
      [weights.root_confidence, resolution.root_ranking[0]?.score ?? 0, "root score"],
      [weights.safety, fix.safety === "high" ? 1 : 0.5, "safety"],
    ];
    const score = round(terms.reduce((sum, [weight, value]) => sum + weight * value, 0));
    const blockers = findBlockers(fix, plan, signals);
    const earned = modeFor(score, thresholds);
    return {
      ...fix,
      mode: blockers.size > 0 ? "proposal_only" : earned.mode,
      score,
      arithmetic: `${terms.map(([weight, value, name]) => `${weight} × ${value} ${name}`).join(" + ")} = ${score}`,
      blockers: [...blockers.keys()],
      reasons: [
        ...new Set(blockers.values()),
        ...(blockers.size === 0 || earned.mode === "proposal_only" ? [earned.reason] : []),
      ],
    };
  });
  const mode = MOST_RESTRICTIVE_FIRST.find((candidate) => fixes.some((fix) => fix.mode === candidate)) ?? null;
  return { fixes, gate: { mode, score: Math.min(...fixes.map((fix) => fix.score)) } };
}

function modeFor(score: number, thresholds: FullSettings["thresholds"]): { mode: GateMode; reason: string } {
  const { auto_apply: auto, staged_review: staged } = thresholds;
  if (score >= auto) return { mode: "auto_apply", reason: `The score reaches the ${auto} needed for auto_apply.` };
  if (score < staged) {
    return { mode: "proposal_only", reason: `The score is under the ${staged} needed for staged_review.` };
  }
  return { mode: "staged_review", reason: `The score reaches ${staged}, but not the ${auto} needed for auto_apply.` };
}

function findBlockers(fix: PlannedFix, plan: FixPlan, signals: string[]): Map<Blocker, string> {
  const blockers = new Map<Blocker, string>();
  const needsReview = `Its safety is ${fix.safety}, so a person must review it.`;
  if (fix.kind === "advice") blockers.set("advice_only", "It is advice, and someone must act on it.");
  if (fix.safety !== "high") blockers.set("safety", needsReview);
  if (fix.review_required) blockers.set("review_required", needsReview);
  if (fix.fix_type === "workflow_patch") {
    blockers.set("workflow_patch", "It changes the agent's workflow, which always takes a person.");
  }
  if (plan.conflicts.length > 0) {
    const shared = plan.conflicts.filter(({ fixes }) => fixes.some((id) => id !== fix.id));
    const reasons = shared.map((conflict) => conflict.reason).join("; ");
    blockers.set("invalid_plan", reasons ? `The plan is not valid as a whole: ${reasons}.` : needsReview);
  }
  if (signals.length > 0) {
    blockers.set("blocking_signal", `No fix is applied without a person while ${signals.join(" or ")} holds.`);
  }
  return blockers;
}

const blockingSignals = new WeakMap<Atlas, string[]>();

function blockingSignalsThatHold(resolution: Resolution, atlas: Atlas): string[] {
  const signals = blockingSignals.get(atlas) ?? [
    ...new Set(atlas.failures.flatMap(({ fix }) => fix?.blocked_by ?? [])),
  ];
  blockingSignals.set(atlas, signals);
  return signals.filter((signal) => resolution.failures.some((failure) => failure.signals[signal] === true));
}
