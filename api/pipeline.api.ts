// @faultpath/pipeline
//   Accuracy
//   Approval
//   ApproveOptions
//   Auroc
//   ChangedRun
//   CheckPackOptions
//   ChosenInput
//   Comparison
//   DiagnoseFilesOptions
//   DiagnoseInput
//   DiagnoseInputOptions
//   DiagnoseOptions
//   DiagnosedFailure
//   Diagnosis
//   Evaluation
//   EvaluationBundle
//   EvaluationRunner
//   ExplainedResolution
//   FixOptions
//   FixResult
//   FixStatus
//   GroupedRuns
//   Grouper
//   Hint
//   InputOptions
//   Intervention
//   KpiReport
//   Label
//   PackCheck
//   Patch
//   PatchDetail
//   PipelineInput
//   PipelineOptions
//   PipelineResult
//   Project
//   ProjectOptions
//   Proportion
//   RateChange
//   RecordedRuns
//   ReplayOptions
//   ReplayReport
//   ReportCollector
//   RewordOptions
//   Rewording
//   Rollback
//   RollbackOptions
//   RootCause
//   RunGroup
//   RunSummary
//   RunnerResult
//   StateOptions
//   Status
//   approvePatch
//   checkPack
//   chooseInputToFix
//   commandRunner
//   compareRuns
//   createGrouper
//   createReportCollector
//   createReworder
//   diagnoseDocument
//   diagnoseFiles
//   diagnoseInput
//   diagnoseRun
//   listPatches
//   matchInput
//   measureAccuracy
//   openProject
//   parseInputs
//   readInputs
//   readKpis
//   readLabels
//   recoverState
//   rejectPatch
//   replayPolicy
//   rollback
//   runDiagnosis
//   runFix
//   runPipeline
//   showPatch

// @faultpath/pipeline/diagnose
//   DiagnoseOptions
//   DiagnosedFailure
//   Diagnosis
//   GroupedRuns
//   Grouper
//   Hint
//   RootCause
//   RunGroup
//   RunSummary
//   Status
//   createGrouper
//   diagnoseDocument
//   diagnoseRun

// @faultpath/pipeline/inputs
//   DiagnoseFilesOptions
//   DiagnoseInput
//   DiagnoseInputOptions
//   InputOptions
//   diagnoseFiles
//   diagnoseInput
//   matchInput
//   parseInputs
//   readInputs

// @faultpath/pipeline/project
//   Project
//   ProjectOptions
//   openProject

// @faultpath/pipeline/schema
//   diagnosisSchema

// @faultpath/pipeline/diagnosis.schema.json

interface Accuracy {
    schema_version: 1;
    runs: number;
    unlabelled_runs: number;
    missing_runs: string[];
    detection: DetectionScores | null;
    location: LocationScores | null;
    root_cause: RootCauseScores | null;
}

interface Approval extends PatchDetail {
    applied: boolean;
    evaluation: Evaluation | null;
}

type ApproveOptions = Omit<FixOptions, "topK" | "useLearning" | "learningDir" | "autoApply" | "record">;

interface Auroc {
    value: number;
    interval: [
        low: number,
        high: number
    ];
}

interface BatchSettings extends Pick<InputOptions, "format" | "strict" | "limits">, Pick<DiagnoseInputOptions, "outcome" | "detail"> {
    project?: ProjectOptions;
}

interface ChangedRun {
    id: string;
    source: string;
    digest: string;
    status: Status;
    failures: string[];
    steps: number;
    stopped_at: {
        current: number | null;
        candidate: number | null;
    };
    steps_saved: number;
    tokens_saved: number | null;
    disturbed: boolean;
    added: Intervention[];
    lifted: Intervention[];
}

interface CheckPackOptions {
    packs?: readonly string[];
    allowPackCode?: boolean;
    runs?: (atlas: Atlas) => Iterable<DiagnoseInput> | AsyncIterable<DiagnoseInput>;
    policy?: Policy;
}

interface CheckedFailure {
    id: string;
    examples: {
        name: string;
        passed: boolean;
        problem?: string;
    }[];
    fired?: {
        count: number;
        runs: {
            id: string;
            source: string;
        }[];
    };
}

interface ChosenInput {
    input: DiagnoseInput;
    id: string;
    runs: number;
    alike: number;
    otherCauses: number;
}

interface Comparison {
    schema_version: 1;
    failed: RateChange;
    failures: (RateChange & {
        id: string;
    })[];
    regressed: boolean;
}

interface DetectionScores {
    failed_flagged: Proportion;
    ok_flagged: Proportion;
    ok_called_failed: Proportion;
    risk_auroc: Auroc | null;
    baselines: {
        tool_error: {
            failed_flagged: Proportion;
            ok_flagged: Proportion;
        };
        length_auroc: Auroc | null;
    };
    false_alarms: string[];
}

interface DiagnoseFilesOptions extends BatchSettings, Pick<InputOptions, "onProgress" | "onWarning" | "onSkipped"> {
    jobs?: number;
}

type DiagnoseInput = {
    id: string;
    source: string;
} & ({
    kind: "run";
    run: Run;
} | {
    kind: "document";
    document: MatcherOutput | JsonObject;
});

type DiagnoseInputOptions = Omit<DiagnoseOptions, "source">;

interface DiagnoseOptions {
    source?: string;
    atlas?: Atlas;
    policy?: Policy;
    outcome?: "failed";
    detail?: Detail;
}

interface DiagnosedFailure {
    id: string;
    title: string;
    confidence: number;
    owner: Owner;
    summary: string;
    step?: number;
    last_step?: number;
    recovered?: boolean;
    caused_by: string[];
    evidence: Evidence[];
    advice: string;
    related_patterns: string[];
}

type Diagnoses = Iterable<Diagnosis> | AsyncIterable<Diagnosis>;

interface Diagnosis {
    schema_version: 1;
    run: RunSummary;
    status: Status;
    risk: number;
    root_cause: RootCause | null;
    failures: DiagnosedFailure[];
    causal_paths: string[][];
    paths_capped?: {
        listed: number;
        total: number;
    };
    explanation: string;
    fixes: Fix[];
    gate: Gate;
    hints: Hint[];
    waste: {
        steps: number;
        tokens?: number;
    };
}

interface DocumentOptions {
    atlas?: Atlas;
    allowEmptyFindings?: boolean;
}

interface Evaluation extends Verdict {
    method: "replay" | "runner" | "prediction";
    summary: string;
    replay?: ReplayReport;
    runner?: RunnerResult;
    prediction?: {
        before: Situation;
        after: Situation;
    };
}

interface EvaluationBundle {
    autofix: {
        recommended_fixes: StoredFix[];
    };
    before: Situation;
    policy: Policy;
    policy_file: string;
}

type EvaluationRunner = (bundle: EvaluationBundle, context: {
    signal: AbortSignal;
}) => RunnerResult | Promise<RunnerResult>;

type ExplainedResolution = Resolution & {
    explanation: string;
};

interface FixOptions extends StateOptions, RunnerOptions {
    atlas?: Atlas;
    topK?: number;
    useLearning?: boolean;
    learningDir?: string;
    autoApply?: boolean;
    against?: RecordedRuns;
    record?: boolean;
}

interface FixResult extends Omit<FixPlan, "fixes"> {
    summary: {
        root_cause: string | null;
        root_confidence: number | null;
        failure_count: number;
        fix_count: number;
        gate_mode: Gate["mode"];
        gate_score: number | null;
        applied: boolean;
    };
    fixes: (Fix & {
        status: FixStatus;
    })[];
    evaluation: Evaluation | null;
}

type FixStatus = "proposed" | "staged" | "applied" | "rolled_back" | "rejected" | "in_place" | "advice";

interface GroupedRuns {
    runs: number;
    statuses: Record<Status, number>;
    groups: RunGroup[];
}

interface Grouper {
    add(diagnosis: Diagnosis): void;
    result(): GroupedRuns;
}

interface InputOptions extends Omit<FileReadOptions, "claim">, DocumentOptions {
    onWarning?(message: string): void;
    onSkipped?(file: string, reason: string): void;
}

interface Intervention {
    step: number;
    guard: string;
    action: string;
    reason: string;
    tool?: string;
}

interface KpiReport {
    kpis: Kpi[];
    track_records: TrackRecords;
    suggestions: Suggestion[];
}

interface Label {
    id: string;
    outcome?: "ok" | "failed";
    root_cause?: string | string[];
    not_root_cause?: string;
    message_index?: number;
    span_id?: string;
    step?: number;
    agent?: string;
    reason?: string;
}

interface LocationScores {
    exact_step: Proportion;
    findings: Proportion;
    guesses: Proportion;
    right_agent: Proportion;
    baselines: {
        random_step: number;
        best_constant: Proportion;
        first_error: Proportion;
        commonest_agent: Proportion;
    };
}

type Options = Pick<DiagnoseInputOptions, "atlas" | "policy">;

interface PackCheck {
    schema_version: 1;
    ok: boolean;
    problems: Problem[];
    failures: CheckedFailure[];
    runs?: number;
}

type Patch = PatchFile["fix"] & Pick<PatchFile, "explanation" | "findings"> & {
    status: FixStatus;
};

interface PatchDetail extends Patch {
    diff: string | null;
}

type PatchFile = z.infer<typeof patchFile>;

type PipelineInput = MatcherOutput | Telemetry | Run;

interface PipelineOptions extends FixOptions {
    outcome?: "failed" | "ok";
    source?: string;
}

interface PipelineResult extends FixResult {
    diagnosis: ExplainedResolution;
}

interface Project {
    root: string;
    policyFile: string;
    policy: Policy;
    atlas: Atlas;
}

interface ProjectOptions {
    root?: string;
    policyFile?: string;
    packs?: readonly string[];
    allowPackCode?: boolean;
    env?: Record<string, string | undefined>;
}

interface Proportion {
    count: number;
    total: number;
    rate: number;
    interval: [
        low: number,
        high: number
    ];
}

interface RateChange {
    before: Proportion;
    after: Proportion;
    change: "came" | "went" | "rose" | "fell" | "same";
    p_value: number;
    within_chance: boolean;
}

type RecordedRuns = Iterable<Run | DiagnoseInput> | AsyncIterable<Run | DiagnoseInput>;

interface ReplayOptions {
    policy: Policy;
    current?: Policy;
    atlas?: Atlas;
}

interface ReplayReport {
    runs: number;
    statuses: Record<Status, {
        runs: number;
        changed: number;
    }>;
    disturbed: number;
    steps_saved: number;
    tokens_saved: number | null;
    changed: ChangedRun[];
    caveat: string;
}

interface ReportCollector {
    add(diagnosis: Diagnosis, run?: Run): void;
    result(): {
        runs: {
            diagnosis: Diagnosis;
            run: Pick<Run, "steps"> | null;
        }[];
        grouped: GroupedRuns;
    };
}

interface RewordOptions {
    url: string;
    model?: string;
    apiKey?: string;
    templateFile?: string;
    timeoutMs?: number;
    atlas?: Atlas;
}

interface Rewording {
    explanation: string;
    problem?: string;
}

interface Rollback {
    rolled_back: string[];
    file: string;
    removed: boolean;
    saved_copy?: string;
}

interface RollbackOptions extends Omit<StateOptions, "policyFile"> {
    id?: string;
    force?: boolean;
}

interface RootCause {
    id: string;
    confidence: number;
    score: number;
    owner: Owner;
    basis: "evidence" | "guess";
    step: number | null;
    agent: string | null;
    source: Source | null;
    signature: string;
}

interface RootCauseScores {
    right: Proportion;
    avoided: Proportion;
    baselines: {
        commonest: Proportion;
    };
}

interface RunGroup {
    root_cause: string;
    signature: string | null;
    basis: "evidence" | "guess";
    runs: number;
    failed: number;
    waste: Diagnosis["waste"];
    example: Diagnosis;
}

interface RunSummary {
    id: string;
    source: string;
    format: string;
    steps: number;
    tool_calls: number;
    tool_errors: number;
    ending?: Ending["state"];
    tokens?: number;
    started_at?: number;
}

interface RunnerOptions {
    evaluationRunner?: EvaluationRunner;
    evaluationTimeoutMs?: number;
    signal?: AbortSignal;
}

interface RunnerResult {
    success: boolean;
    failure_count?: number;
    root?: string | null;
    has_hard_regression?: boolean;
    notes?: string;
}

interface StateOptions {
    root?: string;
    policyFile?: string;
    onWarning?: (message: string) => void;
}

type Status = "failed" | "degraded" | "healthy" | "unknown";

type StoredFix = PatchFile["fix"];

declare function approvePatch(id: string, options?: ApproveOptions): Promise<Approval>;

declare function checkPack(pack: string, options?: CheckPackOptions): Promise<PackCheck>;

declare function chooseInputToFix(inputs: Iterable<DiagnoseInput> | AsyncIterable<DiagnoseInput>, options?: DiagnoseInputOptions): Promise<ChosenInput>;

declare function commandRunner(command: string): EvaluationRunner;

declare function compareRuns(before: Diagnoses, after: Diagnoses): Promise<Comparison>;

declare function createGrouper({ maxGroups }?: {
    maxGroups?: number;
}): Grouper;

declare function createReportCollector({ maxRuns }?: {
    maxRuns?: number;
}): ReportCollector;

declare function createReworder(options: RewordOptions): (diagnosis: Diagnosis) => Promise<Rewording>;

declare function diagnoseDocument(document: Telemetry | MatcherOutput, options?: DiagnoseOptions & {
    id?: string;
}): Diagnosis;

declare function diagnoseFiles(paths: readonly string[], options?: DiagnoseFilesOptions): AsyncGenerator<Diagnosis>;

declare function diagnoseInput(input: DiagnoseInput, options?: DiagnoseInputOptions): Diagnosis;

declare function diagnoseRun(run: Run, options?: DiagnoseOptions): Diagnosis;

declare const diagnosisSchema: z.ZodObject<{
    schema_version: z.ZodLiteral<1>;
    run: z.ZodObject<{
        id: z.ZodString;
        source: z.ZodString;
        format: z.ZodString;
        steps: z.ZodInt;
        tool_calls: z.ZodInt;
        tool_errors: z.ZodInt;
        ending: z.ZodOptional<z.ZodEnum<{
            unknown: "unknown";
            answered: "answered";
            cut_off: "cut_off";
            open: "open";
        }>>;
        tokens: z.ZodOptional<z.ZodNumber>;
        started_at: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>;
    status: z.ZodEnum<{
        unknown: "unknown";
        failed: "failed";
        degraded: "degraded";
        healthy: "healthy";
    }>;
    risk: z.ZodNumber;
    root_cause: z.ZodNullable<z.ZodObject<{
        id: z.ZodString;
        confidence: z.ZodNumber;
        score: z.ZodNumber;
        owner: z.ZodEnum<{
            model: "model";
            tool: "tool";
            harness: "harness";
            provider: "provider";
            user: "user";
        }>;
        basis: z.ZodEnum<{
            evidence: "evidence";
            guess: "guess";
        }>;
        step: z.ZodNullable<z.ZodInt>;
        agent: z.ZodNullable<z.ZodString>;
        source: z.ZodNullable<z.ZodObject<{
            message_index: z.ZodOptional<z.ZodInt>;
            span_id: z.ZodOptional<z.ZodString>;
            line: z.ZodOptional<z.ZodInt>;
        }, z.core.$strip>>;
        signature: z.ZodString;
    }, z.core.$strip>>;
    failures: z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        title: z.ZodString;
        confidence: z.ZodNumber;
        owner: z.ZodEnum<{
            model: "model";
            tool: "tool";
            harness: "harness";
            provider: "provider";
            user: "user";
        }>;
        summary: z.ZodString;
        step: z.ZodOptional<z.ZodInt>;
        last_step: z.ZodOptional<z.ZodInt>;
        recovered: z.ZodOptional<z.ZodBoolean>;
        caused_by: z.ZodArray<z.ZodString>;
        evidence: z.ZodArray<z.ZodObject<{
            step: z.ZodInt;
            quote: z.ZodString;
        }, z.core.$strip>>;
        advice: z.ZodString;
        related_patterns: z.ZodArray<z.ZodString>;
    }, z.core.$strip>>;
    causal_paths: z.ZodArray<z.ZodArray<z.ZodString>>;
    paths_capped: z.ZodOptional<z.ZodObject<{
        listed: z.ZodInt;
        total: z.ZodNumber;
    }, z.core.$strip>>;
    explanation: z.ZodString;
    fixes: z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        target_failure: z.ZodString;
        fix_type: z.ZodEnum<{
            prompt_patch: "prompt_patch";
            config_patch: "config_patch";
            guard_patch: "guard_patch";
            workflow_patch: "workflow_patch";
        }>;
        safety: z.ZodEnum<{
            high: "high";
            medium: "medium";
            low: "low";
        }>;
        review_required: z.ZodBoolean;
        priority: z.ZodNumber;
        scaled_effectiveness: z.ZodNumber;
        summary: z.ZodString;
        owner: z.ZodEnum<{
            model: "model";
            tool: "tool";
            harness: "harness";
            provider: "provider";
            user: "user";
        }>;
        advice: z.ZodString;
        kind: z.ZodEnum<{
            advice: "advice";
            edit: "edit";
            in_place: "in_place";
        }>;
        note: z.ZodOptional<z.ZodString>;
        policy: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        changes: z.ZodArray<z.ZodUnion<readonly [
            z.ZodObject<{
                path: z.ZodArray<z.ZodString>;
                add: z.ZodArray<z.ZodUnknown>;
            }, z.core.$strip>,
            z.ZodObject<{
                path: z.ZodArray<z.ZodString>;
                from: z.ZodOptional<z.ZodUnknown>;
                to: z.ZodUnknown;
            }, z.core.$strip>
        ]>>;
        diff: z.ZodOptional<z.ZodString>;
        mode: z.ZodEnum<{
            auto_apply: "auto_apply";
            proposal_only: "proposal_only";
            staged_review: "staged_review";
        }>;
        score: z.ZodNumber;
        arithmetic: z.ZodString;
        blockers: z.ZodArray<z.ZodEnum<{
            workflow_patch: "workflow_patch";
            safety: "safety";
            review_required: "review_required";
            invalid_plan: "invalid_plan";
            blocking_signal: "blocking_signal";
            advice_only: "advice_only";
        }>>;
        reasons: z.ZodArray<z.ZodString>;
    }, z.core.$strip>>;
    gate: z.ZodObject<{
        mode: z.ZodNullable<z.ZodEnum<{
            auto_apply: "auto_apply";
            proposal_only: "proposal_only";
            staged_review: "staged_review";
        }>>;
        score: z.ZodNullable<z.ZodNumber>;
    }, z.core.$strip>;
    hints: z.ZodArray<z.ZodObject<{
        signal: z.ZodString;
        label: z.ZodString;
        weight: z.ZodNumber;
        step: z.ZodOptional<z.ZodInt>;
    }, z.core.$strip>>;
    waste: z.ZodObject<{
        steps: z.ZodInt;
        tokens: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>;
}, z.core.$strip>;

declare function listPatches(options?: StateOptions): Promise<Patch[]>;

declare function matchInput(input: DiagnoseInput, options?: MatchOptions): MatcherOutput;

declare function measureAccuracy(inputs: Iterable<DiagnoseInput> | AsyncIterable<DiagnoseInput>, labels: readonly Label[], options?: Options): Promise<Accuracy>;

declare function openProject(options?: ProjectOptions): Promise<Project>;

declare function parseInputs(content: unknown, options?: Omit<NamedReadOptions, "claim"> & DocumentOptions): Promise<{
    inputs: DiagnoseInput[];
    warnings: string[];
}>;

declare const patchFile: z.ZodObject<{
    version: z.ZodLiteral<1>;
    fix: z.ZodObject<{
        id: z.ZodString;
        target_failure: z.ZodString;
        fix_type: z.ZodEnum<{
            prompt_patch: "prompt_patch";
            config_patch: "config_patch";
            guard_patch: "guard_patch";
            workflow_patch: "workflow_patch";
        }>;
        safety: z.ZodEnum<{
            high: "high";
            medium: "medium";
            low: "low";
        }>;
        summary: z.ZodString;
        owner: z.ZodEnum<{
            model: "model";
            tool: "tool";
            harness: "harness";
            provider: "provider";
            user: "user";
        }>;
        advice: z.ZodString;
        policy: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodUnknown>>;
        mode: z.ZodEnum<{
            auto_apply: "auto_apply";
            proposal_only: "proposal_only";
            staged_review: "staged_review";
        }>;
        score: z.ZodNumber;
        arithmetic: z.ZodString;
        reasons: z.ZodArray<z.ZodString>;
    }, z.core.$strip>;
    explanation: z.ZodString;
    before: z.ZodObject<{
        failure_count: z.ZodInt;
        root: z.ZodNullable<z.ZodString>;
        failures: z.ZodArray<z.ZodString>;
    }, z.core.$strip>;
    findings: z.ZodArray<z.ZodString>;
}, z.core.$strip>;

declare function readInputs(paths: readonly string[], options?: InputOptions): AsyncGenerator<DiagnoseInput>;

declare function readKpis(options?: StateOptions & {
    learningDir?: string;
}): Promise<KpiReport>;

declare function readLabels(file: string): Label[];

declare function recoverState(options?: StateOptions): Promise<void>;

declare function rejectPatch(id: string, options?: StateOptions): Promise<Patch>;

declare function replayPolicy(runs: RecordedRuns, { policy, ...options }: ReplayOptions): Promise<ReplayReport>;

declare function rollback(options?: RollbackOptions): Promise<Rollback>;

declare function runDiagnosis(input: PipelineInput, options?: DiagnoseOptions): ExplainedResolution;

declare function runFix(diagnosis: Resolution, options?: FixOptions): Promise<FixResult>;

declare function runPipeline(input: PipelineInput, options?: PipelineOptions): Promise<PipelineResult>;

declare function showPatch(id: string, options?: StateOptions): Promise<PatchDetail>;
