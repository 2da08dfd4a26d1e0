import type { Snapshot } from "./snapshot";

/** A place in the user's source. Lines and columns count from 1, and the file is absolute. */
export interface Position {
  file: string;
  line: number;
  column?: number;
}

export interface BackendBreakpoint extends Position {
  id: number;
  condition?: string;
}

export interface BackendFrame extends Position {
  function: string;
}

export interface Pause {
  reason: "entry" | "breakpoint" | "step" | "exception";
  /** The ids of the breakpoints that were reached. */
  breakpoints: number[];
  /** The user's own frames, innermost first. */
  stack: BackendFrame[];
  /** The frames that started the asynchronous work that is running. They are gone, and so are their variables. */
  awaiting?: BackendFrame[];
  error?: string;
}

export type Motion = "continue" | "over" | "into" | "out";

/** What a session needs from a runtime's debugger. The program starts paused, before its first statement. */
export interface Backend {
  /** Replaces all breakpoints. */
  setBreakpoints(breakpoints: BackendBreakpoint[]): Promise<void>;
  /** Runs on. Resolves with the next pause, or with nothing when the program has ended. */
  resume(motion: Motion): Promise<Pause | undefined>;
  /** `frame` is an index into the stack of the current pause. If `readOnly`, what might change anything throws. */
  evaluate(expressions: string[], frame: number, readOnly: boolean): Promise<Snapshot[]>;
  locals(frame: number): Promise<Record<string, Snapshot>>;
  exitCode(): number | null;
  /** Ends the program and all that it started. */
  close(): Promise<void>;
}

/** What a backend gets from its session. */
export interface BackendHost {
  print(text: string): void;
  /** Aborted at the time limit, or when the caller gives up. */
  signal: AbortSignal;
}
