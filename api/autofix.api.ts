// @faultpath/autofix
//   Action
//   Edit
//   FixPlan
//   PlanOptions
//   PlannedFix
//   PolicyChange
//   Priority
//   TrackRecord
//   TrackRecords
//   applyChanges
//   planEdit
//   planFixes

interface Action {
    failure: string;
    owner: Owner;
    action: string;
}

type Edit = Pick<PlannedFix, "changes" | "diff">;

interface FixPlan {
    priorities: Priority[];
    action_plan: Record<Timeline, Action[]>;
    fixes: PlannedFix[];
    apply_order: string[];
    conflicts: {
        fixes: string[];
        reason: string;
    }[];
}

interface PlanOptions {
    atlas?: Atlas;
    policy?: Policy;
    topK?: number;
    trackRecords?: TrackRecords;
}

interface PlannedFix {
    id: string;
    target_failure: string;
    fix_type: FixType;
    safety: Safety;
    review_required: boolean;
    priority: number;
    scaled_effectiveness: number;
    summary: string;
    owner: Owner;
    advice: string;
    kind: "edit" | "in_place" | "advice";
    note?: string;
    policy?: Record<string, unknown>;
    changes: PolicyChange[];
    diff?: string;
}

type PolicyChange = {
    path: string[];
    from?: unknown;
    to: unknown;
} | {
    path: string[];
    add: unknown[];
};

interface Priority {
    failure: string;
    score: number;
    level: "high" | "medium" | "low";
    suppressed: boolean;
}

interface TrackRecord {
    attempts: number;
    rollbacks: number;
    effectiveness: number;
}

type TrackRecords = Record<string, Partial<Record<FixType, TrackRecord>>>;

declare function applyChanges(policy: Policy, changes: readonly PolicyChange[]): Policy;

declare function planEdit(policy: Policy, fragment: Record<string, unknown>): Edit;

declare function planFixes(resolution: Resolution, options?: PlanOptions): FixPlan;
