// @faultpath/gate
//   Decision
//   Fix
//   Gate
//   GateMode
//   GateOptions
//   GateSettings
//   Kpi
//   KpiName
//   Outcome
//   Regression
//   RunRecord
//   Situation
//   Suggestion
//   Verdict
//   buildTrackRecords
//   gateFixes
//   judge
//   measureKpis
//   predict
//   suggestThresholds

type Blocker = "safety" | "review_required" | "workflow_patch" | "invalid_plan" | "blocking_signal" | "advice_only";

declare const DEFAULTS: {
    weights: {
        priority: number;
        effectiveness: number;
        root_confidence: number;
        safety: number;
    };
    thresholds: {
        auto_apply: number;
        staged_review: number;
    };
    kpi_targets: {
        threshold_boundary_rate: number;
        fix_dominance: number;
        failure_monotonicity: number;
        rollback_rate: number;
        no_regression_rate: number;
        causal_consistency_rate: number;
    };
};

type Decision = "keep" | "review" | "rollback";

interface Fix extends PlannedFix {
    mode: GateMode;
    score: number;
    arithmetic: string;
    blockers: Blocker[];
    reasons: string[];
}

type FullSettings = typeof DEFAULTS;

interface Gate {
    mode: GateMode | null;
    score: number | null;
}

type GateMode = (typeof MOST_RESTRICTIVE_FIRST)[number];

interface GateOptions {
    atlas?: Atlas;
    settings?: GateSettings;
}

type GateSettings = {
    [Section in keyof FullSettings]?: Partial<FullSettings[Section]>;
};

interface Kpi {
    name: KpiName;
    description: string;
    value: number | null;
    observations: number;
    target: number;
    direction: "under" | "over";
    met: boolean | null;
}

type KpiName = keyof FullSettings["kpi_targets"];

declare const MOST_RESTRICTIVE_FIRST: readonly [
    "proposal_only",
    "staged_review",
    "auto_apply"
];

interface Outcome {
    fix_id: string;
    target_failure: string;
    fix_type: FixType;
    source: "replay" | "runner" | "person";
    decision: Decision;
    failures_mitigated: number;
    observed_on: string[];
}

interface Regression {
    type: keyof typeof SEVERITIES;
    severity: "hard" | "soft";
    detail: string;
}

interface RunRecord {
    input: string;
    root: string | null;
    failure_count: number;
    gate_score: number | null;
    applied: string[];
    auto_apply?: Decision;
    hard_regression?: boolean;
    label?: {
        failed: boolean;
        findings: {
            failure: string;
            confidence: number;
            threshold: number;
        }[];
    };
}

declare const SEVERITIES: {
    readonly new_failure_introduced: "hard";
    readonly failure_count_increase: "hard";
    readonly root_not_mitigated: "hard";
    readonly healthy_run_disturbed: "hard";
    readonly runner_reported_regression: "hard";
    readonly evaluation_failed: "hard";
    readonly no_effect: "soft";
    readonly path_length_increase: "soft";
    readonly conflict_increase: "soft";
    readonly recovered_run_stopped: "soft";
    readonly runner_reported_failure: "soft";
};

type Seen = Pick<Regression, "type" | "detail">;

interface Situation {
    failure_count?: number;
    root?: string | null;
    failures?: string[];
    longest_path?: number;
    conflicts?: number;
}

interface Suggestion {
    threshold_of: string;
    current: number;
    suggested: number;
    reason: string;
}

interface Verdict {
    decision: Decision;
    regressions: Regression[];
}

declare function buildTrackRecords(outcomes: readonly Outcome[], imported?: TrackRecords): TrackRecords;

declare function gateFixes(plan: FixPlan, resolution: Resolution, options?: GateOptions): {
    fixes: Fix[];
    gate: Gate;
};

declare function judge(before: Situation, after: Situation, alsoSeen?: Seen[]): Verdict;

declare function measureKpis(runs: readonly RunRecord[], options?: {
    settings?: GateSettings;
}): Kpi[];

declare function predict(resolution: Resolution, fixed: readonly string[], options?: {
    atlas?: Atlas;
}): {
    before: Situation;
    after: Situation;
};

declare function suggestThresholds(runs: readonly RunRecord[], options?: {
    settings?: GateSettings;
}): Suggestion[];
