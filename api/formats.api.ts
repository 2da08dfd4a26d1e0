// @faultpath/formats
//   Batch
//   CallPart
//   ClaimedEntry
//   Entry
//   Limits
//   Message
//   NamedReadOptions
//   Origin
//   Part
//   Place
//   ReadError
//   ReadErrorCode
//   ReadOptions
//   Reader
//   ReaderContext
//   ReaderSession
//   Reading
//   ReasoningPart
//   ResultPart
//   RunBuilder
//   RunDetails
//   RunEntry
//   SkippedEntry
//   TextPart
//   WarningEntry
//   formatNames
//   readBatch
//   readBytes
//   readRuns

// @faultpath/formats/node
//   FileReadOptions
//   Progress
//   SharedEntry
//   Sharing
//   readFiles

// @faultpath/formats/otlp
//   DecodedOtlpRequest
//   OtlpEncoding
//   Span
//   SpanEvent
//   decodeOtlpRequest
//   encodeOtlpResponse
//   encodeOtlpStatus
//   spansToRun

interface Batch {
    file: string;
    text: string;
    line: number;
    record: number;
}

interface CallPart {
    type: "call";
    id?: string;
    name: string;
    args?: Json;
    raw_args?: string;
    source?: Source;
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

interface ClaimedEntry {
    type: "claimed";
    record: unknown;
    id: string;
    place: Place;
}

interface DecodedOtlpRequest {
    spans: Span[];
    rejected: number;
    reason?: string;
}

type Entry = RunEntry | ClaimedEntry | WarningEntry | SkippedEntry;

interface FileReadOptions extends ReadOptions {
    onProgress?: (progress: Progress) => void;
    stdin?: AsyncIterable<Uint8Array>;
}

interface Limits {
    maxRecordMb: number;
    maxDepth: number;
    maxGzipRatio: number;
}

interface Message extends Pick<ModelStep, "agent" | "thread" | "started_at" | "ended_at" | "model" | "finish_reason" | "usage" | "error" | "tool_choice" | "max_output_tokens"> {
    role: "system" | "user" | "model" | "tool";
    parts: Part[];
    source?: Source;
}

interface NamedReadOptions extends ReadOptions {
    name?: string;
}

type Origin = Pick<Message, "source" | "agent" | "thread" | "started_at" | "ended_at">;

type OtlpEncoding = "json" | "protobuf";

type Part = TextPart | ReasoningPart | CallPart | ResultPart;

interface Place {
    file: string;
    line?: number;
    record: number;
}

interface Progress {
    bytes: number;
    totalBytes?: number;
}

declare class ReadError extends Error {
    readonly name = "ReadError";
    readonly code: ReadErrorCode;
    constructor(code: ReadErrorCode, message: string);
}

type ReadErrorCode = "FAULTPATH_NOT_A_TRACE" | "FAULTPATH_BROKEN_INPUT" | "FAULTPATH_LIMIT" | "FAULTPATH_UNREADABLE" | "FAULTPATH_UNKNOWN_FORMAT";

interface ReadOptions {
    format?: string;
    strict?: boolean;
    readers?: readonly Reader[];
    claim?: (record: unknown) => boolean;
    limits?: Partial<Limits>;
}

interface Reader {
    formats: readonly string[];
    detect(record: unknown): boolean;
    accepts?(record: unknown): boolean;
    yields?: boolean;
    isWhole?(record: unknown): boolean;
    decode?(bytes: Uint8Array): Promise<unknown[] | undefined>;
    start(context: ReaderContext): ReaderSession;
}

interface ReaderContext {
    format?: string;
    emit(run: Run, place: Place): void;
    warn(message: string, place: Place): void;
}

interface ReaderSession {
    read(record: unknown, place: Place): void;
    endFile?(): void;
    end?(): void;
    earliestOpen?(): Place | undefined;
}

interface Reading {
    runs: Run[];
    warnings: string[];
    entries: Entry[];
}

interface ReasoningPart {
    type: "reasoning";
    id?: string;
    text?: string;
}

interface ResultPart {
    type: "result";
    id?: string;
    name?: string;
    text?: string;
    failed?: boolean;
    exit_code?: number;
    error?: StepError;
}

declare class RunBuilder {
    readonly steps: Step[];
    private readonly calls;
    private readonly prompts;
    private readonly histories;
    private readonly tools;
    private readonly fromReplies;
    private turn;
    addMessage(message: Message): Step | undefined;
    addModelCall(prompt: readonly Message[] | undefined, reply: Message): ModelStep;
    addPrompt(prompt: readonly Message[], { source, thread, agent }?: Origin): void;
    addCall(call: CallPart, origin: Origin): ToolStep;
    addResult(result: ResultPart, origin: Origin): ToolStep;
    setResult(step: ToolStep, result: Omit<ResultPart, "type">, origin: Origin): ToolStep;
    callWithId(id: string): ToolStep | undefined;
    addStep<T extends Step>(step: T): T;
    addTools(tools: readonly ToolDefinition[]): void;
    finish({ id, format, ending, closed, ...details }: RunDetails): Run;
    private addReply;
    private addTurn;
    private isOnRecord;
    private isReusedId;
    private historyOf;
}

interface RunDetails extends Omit<Run, "id" | "steps" | "ending" | "tools" | "prompt_items"> {
    id?: string;
    ending?: Ending;
    closed?: boolean;
}

interface RunEntry {
    type: "run";
    run: Run;
    place: Place;
}

interface SharedEntry<Result> {
    type: "shared";
    result: Result;
}

interface Sharing<Result> {
    read(batch: Batch): Promise<Result | undefined>;
    ahead: number;
}

interface SkippedEntry {
    type: "skipped";
    file: string;
    reason: string;
}

interface Span {
    trace_id: string;
    span_id: string;
    parent_id?: string;
    name: string;
    started_at?: number;
    ended_at?: number;
    status?: "ok" | "error";
    status_message?: string;
    attributes: JsonObject;
    events: SpanEvent[];
    partial?: true;
    line?: number;
}

interface SpanEvent {
    name: string;
    time?: number;
    attributes: JsonObject;
    body?: Json;
}

interface TextPart {
    type: "text";
    text: string;
}

interface WarningEntry {
    type: "warning";
    message: string;
    place: Place;
}

declare function decodeOtlpRequest(body: Uint8Array, encoding: OtlpEncoding): DecodedOtlpRequest;

declare function encodeOtlpResponse({ rejected, reason }: Pick<DecodedOtlpRequest, "rejected" | "reason">, encoding: OtlpEncoding): Uint8Array;

declare function encodeOtlpStatus(message: string, encoding: OtlpEncoding): Uint8Array;

declare function formatNames(readers?: readonly Reader[]): string[];

declare function readBatch({ file, text, line, record }: Batch, options?: ReadOptions): Entry[] | undefined;

declare function readBytes(input: Uint8Array | Chunks, options?: NamedReadOptions): Promise<Reading>;

declare function readFiles(paths: readonly string[], options?: FileReadOptions): AsyncGenerator<Entry>;

declare function readFiles<Shared>(paths: readonly string[], options: FileReadOptions, sharing: Sharing<Shared> | undefined): AsyncGenerator<Entry | SharedEntry<Shared>>;

declare function readRuns(input: unknown, options?: NamedReadOptions): Reading;

declare function spansToRun(spans: readonly Span[]): Run | undefined;
