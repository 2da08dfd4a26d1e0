import { DebuggerError } from "../error";
import { startNode } from "../node/backend";
import { startPython } from "../python/backend";
import { firstStatement, type Location, locate } from "../source/locate";
import type { Backend, BackendBreakpoint, BackendHost, Motion, Pause } from "./backend";
import { displayPath, type Program, parseProgram } from "./program";
import { previewAll, type Snapshot } from "./snapshot";

export interface SessionOptions {
  /** A script and its arguments, or a command that starts with `node` or `python`. No shell reads it. */
  command: readonly string[];
  /** The folder that the program runs in, and whose code counts as the user's. */
  cwd?: string;
  /** The program is ended this long after its start, paused or not. 60 seconds by default. */
  timeoutMs?: number;
  /** Ends the program early. */
  signal?: AbortSignal;
}

export interface BreakpointRequest extends Location {
  /** An expression in the program's language. One that throws counts as true, so that a typo cannot hide a hit. */
  condition?: string;
  /** Stop from this hit on. Only hits that meet the condition count. */
  hitCount?: number;
}

export interface Breakpoint {
  id: number;
  file: string;
  line: number;
  hits: number;
}

export interface Frame {
  function: string;
  file: string;
  line: number;
}

export type Stop =
  | { state: "paused"; reason: Pause["reason"]; breakpoints: number[]; stack: Frame[]; error?: string }
  | { state: "exited"; exit_code: number | null }
  | { state: "timed_out" };

/** One run of a program under its debugger. Call one method at a time. */
export interface DebugSession {
  /** Where the program stands. It starts paused, before its first statement. */
  readonly stop: Stop;
  readonly breakpoints: Breakpoint[];
  /** The end of what the program has printed. */
  readonly output: string;
  setBreakpoint(request: BreakpointRequest): Promise<Breakpoint>;
  removeBreakpoint(id: number): Promise<void>;
  /** Runs to the next breakpoint, an uncaught error or the end. */
  continue(): Promise<Stop>;
  step(direction?: "over" | "into" | "out"): Promise<Stop>;
  /** A short preview of each variable. `frame` is an index into the stack, 0 being the innermost. */
  locals(frame?: number): Promise<Record<string, string>>;
  /** A short preview of each expression's value, or of the error that it threw. */
  watch(expressions: string[], frame?: number): Promise<Record<string, string>>;
  /** Ends the program and all that it started. */
  close(): Promise<void>;
}

const DEFAULT_TIMEOUT_MS = 60_000;
const OUTPUT_LENGTH = 4000;

/** Starts a Node or Python program, paused before its first statement. */
export async function startSession(options: SessionOptions): Promise<DebugSession> {
  return LiveSession.start(parseProgram(options.command, options.cwd), options);
}

/** A session that also gives whole snapshots, which verdicts need and callers do not. */
export class LiveSession implements DebugSession {
  stop: Stop = { state: "paused", reason: "entry", breakpoints: [], stack: [] };
  /** The frames that started the asynchronous work in which the program is paused. */
  awaiting: Frame[] = [];
  readonly #program: Program;
  readonly #backend: Backend;
  readonly #log: { text: string };
  readonly #deadline: AbortSignal;
  #breakpoints: (BackendBreakpoint & { hits: number; stopFrom: number })[] = [];
  #lastId = 0;

  private constructor(program: Program, backend: Backend, log: { text: string }, deadline: AbortSignal) {
    this.#program = program;
    this.#backend = backend;
    this.#log = log;
    this.#deadline = deadline;
    deadline.addEventListener("abort", () => {
      if (this.stop.state === "paused") this.stop = { state: "timed_out" };
    });
  }

  static async start(program: Program, options: Omit<SessionOptions, "command">): Promise<LiveSession> {
    if (program.runtime === "jvm") {
      throw new DebuggerError("a JVM program cannot be run here. Ask for a pattern's jdb commands instead.");
    }
    options.signal?.throwIfAborted();
    const deadline = new AbortController();
    // A longer delay would overflow the timer, which then fires at once.
    setTimeout(() => deadline.abort(), Math.min(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, 2 ** 31 - 1)).unref();
    options.signal?.addEventListener("abort", () => deadline.abort(), { once: true });
    const log = { text: "" };
    const host: BackendHost = {
      signal: deadline.signal,
      print: (text) => {
        log.text = (log.text + text).slice(-OUTPUT_LENGTH);
      },
    };
    try {
      const backend = await (program.runtime === "node" ? startNode : startPython)(program, host);
      return new LiveSession(program, backend, log, deadline.signal);
    } catch (error) {
      if (deadline.signal.aborted) throw new DebuggerError("the program did not start in time. Raise the time limit.");
      if (!(error instanceof DebuggerError) || !log.text.trim()) throw error;
      throw new DebuggerError(`${error.message} It printed:\n${log.text.trim()}`);
    }
  }

  get output(): string {
    return this.#log.text;
  }

  get breakpoints(): Breakpoint[] {
    return this.#breakpoints.map(({ id, file, line, hits }) => ({ id, file: this.#show(file), line, hits }));
  }

  async setBreakpoint(request: BreakpointRequest): Promise<Breakpoint> {
    return this.breakAt({ ...locate(request, this.#program), condition: request.condition }, request.hitCount);
  }

  async breakAt(position: Omit<BackendBreakpoint, "id">, stopFrom = 1): Promise<Breakpoint> {
    const id = ++this.#lastId;
    this.#breakpoints.push({ ...position, id, hits: 0, stopFrom });
    await this.#ask(() => this.#backend.setBreakpoints(this.#breakpoints));
    return { id, file: this.#show(position.file), line: position.line, hits: 0 };
  }

  async removeBreakpoint(id: number): Promise<void> {
    const ids = this.#breakpoints.map((breakpoint) => breakpoint.id);
    if (!ids.includes(id))
      throw new DebuggerError(`there is no breakpoint ${id}. Those set: ${ids.join(", ") || "none"}.`);
    this.#breakpoints = this.#breakpoints.filter((breakpoint) => breakpoint.id !== id);
    await this.#ask(() => this.#backend.setBreakpoints(this.#breakpoints));
  }

  continue(): Promise<Stop> {
    return this.#move("continue");
  }

  async step(direction: "over" | "into" | "out" = "over"): Promise<Stop> {
    if (this.stop.state !== "paused" || this.stop.reason !== "entry") return this.#move(direction);
    // The first step leads to the script's first statement, past the runtime's own start-up.
    const { id } = await this.breakAt(firstStatement(this.#program));
    const stop = await this.#move("continue");
    if (stop.state !== "paused") return stop;
    await this.removeBreakpoint(id);
    const breakpoints = stop.breakpoints.filter((each) => each !== id);
    this.stop = { ...stop, breakpoints, reason: stop.error || breakpoints.length > 0 ? stop.reason : "step" };
    return this.stop;
  }

  async locals(frame = 0): Promise<Record<string, string>> {
    return previewAll(await this.localSnapshots(frame));
  }

  async watch(expressions: string[], frame = 0): Promise<Record<string, string>> {
    return previewAll(await this.snapshots(expressions, frame));
  }

  localSnapshots(frame: number): Promise<Record<string, Snapshot>> {
    return this.#ask(() => this.#backend.locals(this.#checked(frame)));
  }

  async snapshots(expressions: string[], frame: number, readOnly = false): Promise<Record<string, Snapshot>> {
    if (expressions.length === 0) return {};
    const values = await this.#ask(() => this.#backend.evaluate(expressions, this.#checked(frame), readOnly));
    return Object.fromEntries(values.map((value, i) => [expressions[i], value]));
  }

  async close(): Promise<void> {
    if (this.stop.state === "paused") this.stop = { state: "exited", exit_code: null };
    await this.#backend.close();
  }

  async #move(motion: Motion): Promise<Stop> {
    while (this.stop.state === "paused") {
      const pause = await this.#backend.resume(motion);
      if (!pause) {
        await this.#backend.close();
        this.stop = this.#deadline.aborted
          ? { state: "timed_out" }
          : { state: "exited", exit_code: this.#backend.exitCode() };
        break;
      }
      const reached = this.#breakpoints.filter(({ id }) => pause.breakpoints.includes(id));
      for (const breakpoint of reached) breakpoint.hits++;
      const due = reached.filter(({ hits, stopFrom }) => hits >= stopFrom).map(({ id }) => id);
      const early = pause.reason === "breakpoint" && due.length === 0;
      if (early && motion === "continue") continue;
      const { reason, stack, awaiting = [], error } = pause;
      const show = (frame: Frame) => ({ function: frame.function, file: this.#show(frame.file), line: frame.line });
      this.awaiting = awaiting.map(show);
      this.stop = { state: "paused", reason: early ? "step" : reason, breakpoints: due, stack: stack.map(show) };
      if (error) this.stop.error = error;
      break;
    }
    return this.stop;
  }

  #checked(frame: number): number {
    const depth = this.stop.state === "paused" ? this.stop.stack.length : 0;
    if (depth === 0) throw new DebuggerError("the program is not in your code. Set a breakpoint and continue first.");
    if (frame < 0 || frame >= depth)
      throw new DebuggerError(`there is no frame ${frame}. Choose from 0 to ${depth - 1}.`);
    return frame;
  }

  /** Asks the paused program something. The time limit may end it at any moment. */
  async #ask<T>(question: () => Promise<T>): Promise<T> {
    try {
      if (this.stop.state === "paused") return await question();
    } catch (error) {
      if (this.stop.state === "paused") throw error;
    }
    const why = this.stop.state === "timed_out" ? "reached its time limit" : "has ended";
    throw new DebuggerError(`the program ${why}. Start a new session.`);
  }

  #show(file: string): string {
    return displayPath(file, this.#program.cwd);
  }
}
