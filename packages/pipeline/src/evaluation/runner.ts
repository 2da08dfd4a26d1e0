import type { Situation } from "@faultpath/gate";
import type { Policy } from "@faultpath/policy";
import type { StoredFix } from "./evaluation";

/** What a runner is given. The policy file already holds the fixes. */
export interface EvaluationBundle {
  autofix: { recommended_fixes: StoredFix[] };
  /** The failures that the fixes answer. */
  before: Situation;
  policy: Policy;
  policy_file: string;
}

export interface RunnerResult {
  success: boolean;
  /** How many failures are left. */
  failure_count?: number;
  /** The root cause that is left. */
  root?: string | null;
  has_hard_regression?: boolean;
  notes?: string;
}

/** Runs the agent under the fixed policy. `signal` aborts when its time is up. */
export type EvaluationRunner = (
  bundle: EvaluationBundle,
  context: { signal: AbortSignal },
) => RunnerResult | Promise<RunnerResult>;

export interface RunnerOptions {
  evaluationRunner?: EvaluationRunner;
  /** The runner's time limit: five minutes by default. */
  evaluationTimeoutMs?: number;
  /** Aborts the runner, which rolls the fixes back. */
  signal?: AbortSignal;
}
