export const OWNERS = ["model", "tool", "harness", "provider", "user"] as const;
export const RELATIONS = ["predisposes", "induces", "propagates_to"] as const;
export const FIX_TYPES = ["prompt_patch", "config_patch", "guard_patch", "workflow_patch"] as const;
export const SAFETIES = ["high", "medium", "low"] as const;
export const TIMELINES = ["immediate", "short_term", "long_term"] as const;

export type Owner = (typeof OWNERS)[number];
export type Relation = (typeof RELATIONS)[number];
export type FixType = (typeof FIX_TYPES)[number];
export type Safety = (typeof SAFETIES)[number];
export type Timeline = (typeof TIMELINES)[number];

/** A checked and compiled set of failures. */
export interface Atlas {
  failures: readonly Failure[];
  /** In the order in which paths are walked. They form no cycle. */
  edges: readonly Edge[];
  exclusive_groups: readonly ExclusiveGroup[];
}

export interface Failure {
  id: string;
  title: string;
  description: string;
  cluster: string;
  owner: Owner;
  /** A meta failure speaks of the diagnosis itself: it has no edges and is matched in a second pass. */
  meta: boolean;
  threshold: number;
  signals: readonly Signal[];
  advice: string;
  fix?: FixDefinition;
  /** Ids of bug patterns in the pattern bank. */
  related_patterns: readonly string[];
}

export interface Signal {
  id: string;
  /** What it means that the signal holds, as a clause in plain language. */
  label: string;
  weight: number;
  rule: string;
}

export interface Edge {
  from: string;
  to: string;
  relation: Relation;
}

/** Rival explanations of one symptom, of which one wins. */
export interface ExclusiveGroup {
  group: string;
  failures: readonly string[];
  mode: "soft";
}

export interface FixDefinition {
  type: FixType;
  safety: Safety;
  timeline: Timeline;
  /** What the fix does, in the imperative. */
  summary: string;
  /**
   * A fragment of `faultpath.policy.yaml`. `{name}` in a key or a value stands for one of the finding's
   * `details`. Absent where no policy can help, and then the fix is the failure's advice to its owner.
   */
  policy?: Record<string, unknown>;
  /** Signals that keep any fix from being applied without a person, wherever they hold. */
  blocked_by?: readonly string[];
}
