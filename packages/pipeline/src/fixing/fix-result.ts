import type { Atlas } from "@faultpath/atlas";
import type { FixPlan } from "@faultpath/autofix";
import type { Fix, Gate } from "@faultpath/gate";
import type { Evaluation } from "../evaluation/evaluation";
import type { RunnerOptions } from "../evaluation/runner";
import type { RecordedRuns } from "../replay/replay-policy";
import type { StateOptions } from "../state/places";

export interface FixOptions extends StateOptions, RunnerOptions {
  /** By default the built-in atlas, with the packs that the policy names. */
  atlas?: Atlas;
  /** How many fixes to plan at most: 1 by default. */
  topK?: number;
  /** Lets each fix's track record move its priority and its score. */
  useLearning?: boolean;
  /** A folder with a `fix_effectiveness.json` to learn from as well: by default `ATLAS_LEARNING_DIR`. */
  learningDir?: string;
  /** Applies the fixes if the gate says `auto_apply`. Only then is `evaluationRunner` called. */
  autoApply?: boolean;
  /** Runs on which to replay the fixes, whatever the gate says. */
  against?: RecordedRuns;
  /** Stores the proposals for approval, and the run for learning and the KPIs. `autoApply` implies it. */
  record?: boolean;
}

/** Where a fix stands. `in_place` and `advice` are never applied, since they change no policy. */
export type FixStatus = "proposed" | "staged" | "applied" | "rolled_back" | "rejected" | "in_place" | "advice";

export interface FixResult extends Omit<FixPlan, "fixes"> {
  summary: {
    root_cause: string | null;
    /** The root's score. */
    root_confidence: number | null;
    failure_count: number;
    fix_count: number;
    gate_mode: Gate["mode"];
    gate_score: number | null;
    /** Whether this call changed the policy, and the change was kept. */
    applied: boolean;
  };
  fixes: (Fix & { status: FixStatus })[];
  /** Null if no fix edits the policy. */
  evaluation: Evaluation | null;
}
