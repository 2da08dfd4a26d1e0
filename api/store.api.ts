// @faultpath/store
//   Backlog
//   Buckets
//   DiagnosedInput
//   Group
//   Groups
//   Input
//   ListedRun
//   Mark
//   NewSpan
//   PackedRun
//   PackedSpans
//   Page
//   Period
//   RunFilter
//   RunQuery
//   SpanCounts
//   SpanOptions
//   Store
//   StoreError
//   StoreOptions
//   StoredRun
//   TraceDiagnoser
//   Trends
//   openStore
//   packRun
//   packSpans
//   unpackSpans

interface Backlog {
    pending: number;
    due: number;
}

interface Buckets {
    start: number;
    width_ms: number;
    count: number;
}

interface DiagnosedInput {
    input: Input;
    diagnosis: Diagnosis;
}

interface Group {
    root_cause: string;
    signature: string;
    basis: "evidence" | "guess";
    runs: number;
    failed: number;
    degraded: number;
    waste: {
        steps: number;
        tokens: number;
    };
    first_seen: number;
    last_seen: number;
    trend: number[];
    example: string;
}

interface Groups {
    total: number;
    runs: number;
    statuses: Record<Status, number>;
    buckets: Buckets;
    groups: Group[];
}

type Input = {
    run: Run;
} | {
    id: string;
    document: unknown;
};

type ListedRun = Diagnosis & Receipt;

interface Mark {
    verdict: "right" | "wrong";
    marked_at: number;
    outcome?: "ok" | "failed";
    root_cause?: string;
    not_root_cause?: string;
    step?: number;
    message_index?: number;
    span_id?: string;
    agent?: string;
    reason?: string;
}

interface NewSpan {
    traceId: string;
    spanId: string;
    isRoot: boolean;
    body: unknown;
}

interface PackedRun {
    key: string;
    diagnosis: Diagnosis;
    input: Uint8Array;
    words: string[];
    outcome?: "failed";
}

interface PackedSpans {
    traceId: string;
    spanIds: string[];
    hasRoot: boolean;
    body: Uint8Array;
    bytes: number;
}

interface Page {
    limit?: number;
    offset?: number;
}

interface Period {
    since?: number;
    until?: number;
}

interface Receipt {
    key: string;
    received_at: number;
    mark: Mark | null;
}

interface RunFilter extends Period {
    status?: Status[];
    rootCause?: string;
    signature?: string;
    format?: string;
    id?: string;
    search?: string;
    mark?: Mark["verdict"] | "none";
}

interface RunQuery extends RunFilter, Page {
    sort?: "newest" | "risk";
}

interface SpanCounts {
    added: number;
    duplicate: number;
    rejected: number;
}

interface SpanOptions {
    settleMs?: number;
    quietMs?: number;
    maxTraceBytes?: number;
}

interface Store {
    readonly name: string;
    saveRuns(runs: PackedRun[]): Promise<{
        created: number;
        runs: ListedRun[];
    }>;
    listRuns(query?: RunQuery): Promise<{
        total: number;
        runs: ListedRun[];
    }>;
    getRun(key: string): Promise<StoredRun | undefined>;
    deleteRun(key: string): Promise<boolean>;
    groupRuns(query?: Period & Page): Promise<Groups>;
    trends(query?: Period & Pick<RunFilter, "rootCause" | "signature">): Promise<Trends>;
    setMark(key: string, mark: Mark | null): Promise<boolean>;
    listMarks(): Promise<{
        key: string;
        id: string;
        mark: Mark;
    }[]>;
    addSpans(batches: PackedSpans[], options?: SpanOptions): Promise<SpanCounts>;
    diagnoseDueTraces(diagnose: TraceDiagnoser): Promise<number>;
    retryFailedTraces(): Promise<number>;
    backlog(): Promise<Backlog>;
    prune(before: number, options?: {
        signal?: AbortSignal;
    }): Promise<number>;
    close(): Promise<void>;
}

declare class StoreError extends Error {
    readonly code: "FAULTPATH_STORE_OPEN" | "FAULTPATH_STORE_NEWER" | "FAULTPATH_STORE_UNAVAILABLE";
    readonly name = "StoreError";
    constructor(code: "FAULTPATH_STORE_OPEN" | "FAULTPATH_STORE_NEWER" | "FAULTPATH_STORE_UNAVAILABLE", message: string, options?: ErrorOptions);
}

interface StoreOptions {
    onError?: (error: Error) => void;
}

type StoredRun = DiagnosedInput & Receipt;

type TraceDiagnoser = (batches: Uint8Array[], traceId: string) => Promise<PackedRun | undefined>;

interface Trends {
    buckets: Buckets;
    series: Record<Status, number[]>;
}

declare function openStore(target: string, { onError }?: StoreOptions): Promise<Store>;

declare function packRun(entry: DiagnosedInput, traceId?: string): PackedRun;

declare function packSpans(spans: NewSpan[]): PackedSpans[];

declare function unpackSpans<T>(batches: Uint8Array[]): T[];
