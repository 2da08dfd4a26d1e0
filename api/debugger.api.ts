// @faultpath/debugger
//   Breakpoint
//   BreakpointRequest
//   DebugOptions
//   DebugSession
//   Evidence
//   Frame
//   Hit
//   Location
//   Mode
//   SessionOptions
//   Stop
//   chooseMode
//   debugProgram
//   jdbCommands
//   parseLocation
//   startSession

interface BackendFrame extends Position {
    function: string;
}

interface Breakpoint {
    id: number;
    file: string;
    line: number;
    hits: number;
}

interface BreakpointRequest extends Location {
    condition?: string;
    hitCount?: number;
}

interface DebugOptions extends SessionOptions {
    pattern?: Pattern;
    mode?: Mode;
    symptom?: string;
    breakpoints?: Location[];
    watch?: string[];
}

interface DebugSession {
    readonly stop: Stop;
    readonly breakpoints: Breakpoint[];
    readonly output: string;
    setBreakpoint(request: BreakpointRequest): Promise<Breakpoint>;
    removeBreakpoint(id: number): Promise<void>;
    continue(): Promise<Stop>;
    step(direction?: "over" | "into" | "out"): Promise<Stop>;
    locals(frame?: number): Promise<Record<string, string>>;
    watch(expressions: string[], frame?: number): Promise<Record<string, string>>;
    close(): Promise<void>;
}

interface Evidence {
    schema_version: 1;
    mode: Mode;
    pattern: {
        id: string;
        name: string;
    } | null;
    verdict: "confirmed" | "refuted" | "inconclusive";
    reason: string;
    next: string;
    breakpoints: {
        id: number;
        file: string;
        line: number;
        code: string;
        why: string;
        hits: number;
    }[];
    unwatched: string[];
    hits: Hit[];
    error: {
        message: string;
        stack: (Frame & {
            locals?: Record<string, string>;
        })[];
    } | null;
    ending: "exited" | "timed_out" | "hit_limit";
    exit_code: number | null;
    output: string;
}

interface Frame {
    function: string;
    file: string;
    line: number;
}

interface Hit {
    number: number;
    breakpoint: number;
    decisive: boolean;
    values: Record<string, string>;
    locals: Record<string, string>;
    stack: Frame[];
}

interface Location {
    file?: string;
    line?: number;
    function?: string;
}

type Mode = "confirm" | "investigate" | "explore";

interface Pause {
    reason: "entry" | "breakpoint" | "step" | "exception";
    breakpoints: number[];
    stack: BackendFrame[];
    awaiting?: BackendFrame[];
    error?: string;
}

interface Position {
    file: string;
    line: number;
    column?: number;
}

interface SessionOptions {
    command: readonly string[];
    cwd?: string;
    timeoutMs?: number;
    signal?: AbortSignal;
}

type Stop = {
    state: "paused";
    reason: Pause["reason"];
    breakpoints: number[];
    stack: Frame[];
    error?: string;
} | {
    state: "exited";
    exit_code: number | null;
} | {
    state: "timed_out";
};

declare function chooseMode(bank: Pick<Classifier, "classify"> & {
    patterns: readonly Pattern[];
}, { patternId, symptom }: {
    patternId?: string;
    symptom?: string;
}): {
    mode: Mode;
    pattern?: Pattern;
};

declare function debugProgram(options: DebugOptions): Promise<Evidence>;

declare function jdbCommands(options: Pick<DebugOptions, "cwd" | "pattern" | "symptom" | "breakpoints" | "watch">): string[];

declare function parseLocation(text: string): Location;

declare function startSession(options: SessionOptions): Promise<DebugSession>;
