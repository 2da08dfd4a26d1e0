import type { FixType, Owner, Safety, Timeline } from "@faultpath/atlas";

export interface FixPlan {
  /** Every diagnosed failure, the most pressing first. */
  priorities: Priority[];
  /** What to do about each of them, and when. */
  action_plan: Record<Timeline, Action[]>;
  /** The top k, the most pressing first. */
  fixes: PlannedFix[];
  /** The fixes' ids: causes before their effects, then prompt, config, guard, workflow. */
  apply_order: string[];
  /** Why the fixes cannot be applied together without a person. Empty for a valid plan. */
  conflicts: { fixes: string[]; reason: string }[];
}

export interface Priority {
  failure: string;
  score: number;
  level: "high" | "medium" | "low";
  /** A rival explanation of the same symptoms won. */
  suppressed: boolean;
}

export interface Action {
  failure: string;
  owner: Owner;
  action: string;
}

export interface PlannedFix {
  /** The same for the same failure and settings, in every run and on every machine. */
  id: string;
  target_failure: string;
  fix_type: FixType;
  safety: Safety;
  review_required: boolean;
  priority: number;
  /** From 0, for no better than chance or never tried, to 1. */
  scaled_effectiveness: number;
  summary: string;
  owner: Owner;
  advice: string;
  /** `edit` changes the policy. `in_place`: the policy already does this. `advice`: no policy can help. */
  kind: "edit" | "in_place" | "advice";
  /** Why it is not an edit, and what to do instead. */
  note?: string;
  /** The atlas's fragment of the policy, filled in from the evidence. Absent for advice. */
  policy?: Record<string, unknown>;
  changes: PolicyChange[];
  /** The changes as lines of YAML, each after a space, `-` or `+`. Present for an edit. */
  diff?: string;
}

/** Sets one setting, or adds items to one list. */
export type PolicyChange = { path: string[]; from?: unknown; to: unknown } | { path: string[]; add: unknown[] };

/** By failure, then by type of fix. */
export type TrackRecords = Record<string, Partial<Record<FixType, TrackRecord>>>;

export interface TrackRecord {
  attempts: number;
  rollbacks: number;
  /** From 0 to 1, where 0.5 says nothing. Already discounted if the attempts are few. */
  effectiveness: number;
}
