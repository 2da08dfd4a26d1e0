import { once } from "node:events";
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { DebuggerError } from "../error";
import type { Backend, BackendBreakpoint, BackendHost, Motion, Pause } from "../session/backend";
import { Mailbox } from "../session/mailbox";
import { ProcessTree } from "../session/process-tree";
import type { Program } from "../session/program";
import type { Snapshot } from "../session/snapshot";
import { DapClient } from "./dap-client";
import { decodeReply, evaluation, guarded, INSTALL, NEWLY_WAITING, VARIABLES } from "./in-program";
import { findPython } from "./interpreter";

type Stopped = Dap.StoppedEvent["body"];

const COMMANDS = { continue: "continue", over: "next", into: "stepIn", out: "stepOut" } as const;

export async function startPython(program: Program, host: BackendHost): Promise<Backend> {
  const target = launchTarget(program);
  const python = await findPython(program);
  host.signal.throwIfAborted();
  // The adapter speaks to us over its standard streams, and to the program over loopback.
  const tree = await ProcessTree.start(python, ["-m", "debugpy.adapter"], program.cwd);
  host.signal.addEventListener("abort", tree.kill);
  const backend = new PythonBackend(tree, host);
  try {
    await backend.launch({ ...target, python: [python, "-Xfrozen_modules=off", ...target.python], cwd: program.cwd });
    return backend;
  } catch (error) {
    await backend.close();
    throw error;
  }
}

function launchTarget({ args, cwd }: Program) {
  const at = args.findIndex((arg, i) => arg === "-m" || !(arg.startsWith("-") || /^-[WX]$/.test(args[i - 1] ?? "")));
  const [first, second] = args.slice(at);
  if (at < 0 || !first || args.slice(0, at).includes("-c")) {
    throw new DebuggerError("the command names nothing to run. Give a .py file, or -m and a module.");
  }
  const python = args.slice(0, at);
  if (first === "-m") return { python, module: second, args: args.slice(at + 2) };
  return { python, program: resolve(cwd, first), args: args.slice(at + 1) };
}

class PythonBackend implements Backend {
  readonly #tree: ProcessTree;
  readonly #dap: DapClient;
  readonly #stops = new Mailbox<Stopped>();
  #breakpoints: BackendBreakpoint[] = [];
  /** The line that debugpy gave each breakpoint, which may differ from the one asked for. */
  readonly #lines = new Map<number, number>();
  #frames: Dap.StackFrame[] = [];
  #threadId = 0;
  /** How many threads have started so far. */
  #threads = 0;
  readonly #unchecked: Dap.Thread[] = [];
  #entry: Pause | undefined;
  #exitCode: number | null = null;
  #ended = false;

  constructor(tree: ProcessTree, host: BackendHost) {
    this.#tree = tree;
    this.#dap = new DapClient(tree.child.stdout, tree.child.stdin);
    tree.child.stderr.setEncoding("utf8").on("data", host.print);
    this.#dap.on("output", ({ category, output }: Dap.OutputEvent["body"]) => {
      if (category === "stdout" || category === "stderr") host.print(output);
    });
    this.#dap.on("process", ({ systemProcessId }: Dap.ProcessEvent["body"]) => {
      if (systemProcessId) tree.adopt(systemProcessId);
    });
    this.#dap.on("thread", ({ reason }: Dap.ThreadEvent["body"]) => {
      if (reason === "started") this.#threads++;
    });
    this.#dap.on("stopped", (event: Stopped) => this.#stops.put(event));
    this.#dap.on("exited", ({ exitCode }: Dap.ExitedEvent["body"]) => {
      this.#exitCode = exitCode;
    });
    Promise.race([once(this.#dap, "terminated"), tree.ended]).then(() => {
      this.#ended = true;
      this.#stops.close();
    });
  }

  async launch(target: object): Promise<void> {
    const initialized = once(this.#dap, "initialized");
    await this.#dap.request("initialize", { adapterID: "debugpy", pathFormat: "path", linesStartAt1: true });
    const launched = this.#dap.request("launch", {
      ...target,
      console: "internalConsole",
      stopOnEntry: true,
      justMyCode: true,
      // A child process would wait for a debugger of its own.
      subProcess: false,
      env: { PYTHONDONTWRITEBYTECODE: "1", PYDEVD_DISABLE_FILE_VALIDATION: "1" },
    });
    await Promise.race([initialized, launched]);
    await this.#dap.request("setExceptionBreakpoints", { filters: ["uncaught"] });
    await Promise.all([this.#dap.request("configurationDone"), launched]);
    const entry = await this.#stops.take();
    if (entry?.reason !== "entry") throw new DebuggerError("the program ended before its first statement.");
    this.#entry = await this.#pause(entry);
    await this.#evaluate(INSTALL, 0);
  }

  async setBreakpoints(breakpoints: BackendBreakpoint[]): Promise<void> {
    const files = new Set([...this.#breakpoints, ...breakpoints].map(({ file }) => file));
    this.#breakpoints = [...breakpoints];
    for (const path of files) {
      const inFile = breakpoints.filter(({ file }) => file === path);
      const reply = await this.#dap.request<Dap.SetBreakpointsResponse>("setBreakpoints", {
        source: { path },
        breakpoints: inFile.map(({ line, condition }) => ({ line, condition: condition && guarded(condition) })),
      });
      for (const [i, { id, line }] of inFile.entries()) this.#lines.set(id, reply.breakpoints[i]?.line ?? line);
    }
  }

  async resume(motion: Motion): Promise<Pause | undefined> {
    const entry = this.#entry;
    this.#entry = undefined;
    if (entry) {
      // debugpy does not report a breakpoint on the line where it already stands.
      const breakpoints = this.#breakpointsAt(entry.stack);
      if (breakpoints.length > 0) return { ...entry, reason: "breakpoint", breakpoints };
    }
    try {
      const other = motion === "continue" && this.#threads > 1 ? await this.#otherThreadAtBreakpoint() : undefined;
      if (other) return other;
      await this.#dap.request(COMMANDS[motion], { threadId: this.#threadId });
      const stopped = await this.#stops.take();
      return stopped && (await this.#pause(stopped));
    } catch (error) {
      if (this.#ended || this.#tree.killed) return undefined;
      throw error;
    }
  }

  /** When one thread stops, debugpy stops them all, and says nothing of another that has just reached a breakpoint. */
  async #otherThreadAtBreakpoint(): Promise<Pause | undefined> {
    if (this.#frames.length === 0) return undefined;
    const { threads } = await this.#dap.request<Dap.ThreadsResponse>("threads");
    const names = decodeReply<string[]>(await this.#evaluate(NEWLY_WAITING, 0));
    this.#unchecked.push(...threads.filter(({ id, name }) => id !== this.#threadId && names.includes(name)));
    for (let thread = this.#unchecked.shift(); thread; thread = this.#unchecked.shift()) {
      const pause = await this.#pause({ reason: "breakpoint", threadId: thread.id });
      const reached = this.#breakpoints.find(({ id }) => pause.breakpoints.includes(id));
      if (reached && (await this.#evaluate(guarded(reached.condition ?? "True"), 0)) === "True") return pause;
    }
    return undefined;
  }

  async #pause({ reason, threadId = 0, text, description }: Stopped): Promise<Pause> {
    this.#threadId = threadId;
    const { stackFrames } = await this.#dap.request<Dap.StackTraceResponse>("stackTrace", { threadId });
    this.#frames = stackFrames.filter(({ source, presentationHint }) => source?.path && presentationHint !== "subtle");
    const stack = this.#frames.map(({ name, source, line }) => ({
      function: name.replace(/ \(Current frame\)$/, ""),
      file: realPath(source?.path ?? ""),
      line,
    }));
    if (reason === "exception") return { reason, breakpoints: [], stack, error: `${text}: ${description}` };
    if (reason === "breakpoint") return { reason, breakpoints: this.#breakpointsAt(stack), stack };
    return { reason: "step", breakpoints: [], stack };
  }

  #breakpointsAt([top]: Pause["stack"]): number[] {
    return this.#breakpoints
      .filter(({ id, file }) => file === top?.file && this.#lines.get(id) === top.line)
      .map(({ id }) => id);
  }

  async evaluate(expressions: string[], frame: number, readOnly: boolean): Promise<Snapshot[]> {
    return decodeReply(await this.#evaluate(evaluation(expressions, readOnly), frame));
  }

  async locals(frame: number): Promise<Record<string, Snapshot>> {
    return decodeReply(await this.#evaluate(VARIABLES, frame));
  }

  async #evaluate(expression: string, frame: number): Promise<string> {
    // Only the "clipboard" context gives a long result whole.
    const request = { expression, frameId: this.#frames[frame]?.id, context: "clipboard" };
    return (await this.#dap.request<Dap.EvaluateResponse>("evaluate", request)).result;
  }

  exitCode(): number | null {
    return this.#exitCode;
  }

  async close(): Promise<void> {
    this.#tree.kill();
    await this.#tree.ended;
  }
}

function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return file;
  }
}
