import CDP from "chrome-remote-interface";
import { DebuggerError } from "../error";
import type { Backend, BackendBreakpoint, BackendFrame, BackendHost, Motion, Pause } from "../session/backend";
import { Mailbox } from "../session/mailbox";
import type { ProcessTree } from "../session/process-tree";
import type { Program } from "../session/program";
import type { Snapshot } from "../session/snapshot";
import { NodeBreakpoints } from "./breakpoints";
import { PREPARE } from "./in-program";
import { launchNode } from "./launch";
import { isDependency, MAP_COMMENT, Script } from "./script";
import { type CallFrame, evaluateIn, localsOf, type Paused } from "./values";

const COMMANDS = { continue: "resume", over: "stepOver", into: "stepInto", out: "stepOut" } as const;

export async function startNode(program: Program, host: BackendHost): Promise<Backend> {
  const { tree, url } = await launchNode(program, host);
  try {
    const backend = new NodeBackend(await CDP({ target: url, local: true }), tree);
    await backend.prepare();
    return backend;
  } catch (error) {
    tree.kill();
    await tree.ended;
    throw error;
  }
}

class NodeBackend implements Backend {
  readonly #client: CDP.Client;
  readonly #tree: ProcessTree;
  readonly #breakpoints: NodeBreakpoints;
  readonly #pauses = new Mailbox<Paused>();
  readonly #scripts = new Map<string, Script>();
  #frames: CallFrame[] = [];
  /** V8's id of the breakpoint that precedes each CommonJS module with a source map. */
  #beforeCompile = "";
  /** The pause before the first statement, until the program first moves. */
  #entry: Paused | undefined;
  #connected = true;

  constructor(client: CDP.Client, tree: ProcessTree) {
    this.#client = client;
    this.#tree = tree;
    this.#breakpoints = new NodeBreakpoints(client);
    client.on("Debugger.paused", (event) => this.#pauses.put(event));
    client.on("Debugger.scriptParsed", ({ scriptId, url, sourceMapURL }) => {
      const script = Script.from(url, sourceMapURL);
      if (!script) return;
      this.#scripts.set(scriptId, script);
      this.#breakpoints.learn(script);
    });
    // Node does not exit while a debugger is attached.
    client.on("event", ({ method }) => method === "NodeRuntime.waitingForDisconnect" && client.close());
    client.on("disconnect", () => {
      this.#connected = false;
    });
    tree.ended.then(() => this.#pauses.close());
  }

  async prepare(): Promise<void> {
    const { Debugger, Runtime } = this.#client;
    const send = this.#client.send.bind(this.#client) as (method: string, params: object) => Promise<unknown>;
    await Promise.all([
      send("NodeRuntime.notifyWhenWaitingForDisconnect", { enabled: true }),
      Debugger.enable({}),
      Debugger.setPauseOnExceptions({ state: "uncaught" }),
      Debugger.setInstrumentationBreakpoint({ instrumentation: "beforeScriptWithSourceMapExecution" }),
      Runtime.runIfWaitingForDebugger(),
    ]);
    this.#entry = await this.#pauses.take();
    if (!this.#entry) throw new DebuggerError("the program ended before its first statement.");
    await Runtime.evaluate({ expression: PREPARE, includeCommandLineAPI: true });

    // The instrumentation breakpoint covers ES modules. CommonJS is compiled as a function, which it misses.
    const compile = 'require("node:module").prototype._compile';
    const { result } = await Runtime.evaluate({ expression: compile, includeCommandLineAPI: true });
    if (!result.objectId) return;
    const condition = `arguments[0].includes(${JSON.stringify(MAP_COMMENT)}) && !arguments[1].includes("node_modules")`;
    const hook = await Debugger.setBreakpointOnFunctionCall({ objectId: result.objectId, condition });
    this.#beforeCompile = hook.breakpointId;
  }

  setBreakpoints(breakpoints: BackendBreakpoint[]): Promise<void> {
    return this.#breakpoints.want(breakpoints);
  }

  async resume(motion: Motion): Promise<Pause | undefined> {
    try {
      return await this.#run(motion);
    } catch (error) {
      if (this.#connected && !this.#tree.killed) throw error;
      await this.#tree.ended;
      return undefined;
    }
  }

  async #run(motion: Motion): Promise<Pause | undefined> {
    const atEntry = this.#leaveEntry(motion);
    if (atEntry) return atEntry;
    let command = COMMANDS[motion];
    for (;;) {
      await this.#client.Debugger[command]({});
      const event = await this.#pauses.take();
      if (!event) return undefined;
      const hits = event.hitBreakpoints ?? [];
      const breakpoints = this.#breakpoints.idsOf(hits);
      if (breakpoints.length > 0) return this.#pause(event, "breakpoint", breakpoints);
      if (event.reason === "exception" || event.reason === "promiseRejection") {
        return { ...this.#pause(event, "exception"), error: errorText(event) };
      }
      if (event.reason === "instrumentation" || hits.includes(this.#beforeCompile)) await this.#loadMap(event);
      if (motion === "continue") continue;
      if (this.#describe(event.callFrames[0])) return this.#pause(event, "step");
      // A step has led into Node or a dependency. Step on to where the user's code goes on or is called back.
      command = motion === "into" ? "stepInto" : "stepOut";
    }
  }

  /** V8 does not report a breakpoint on the statement where it already stands. */
  #leaveEntry(motion: Motion): Pause | undefined {
    const entry = this.#entry;
    this.#entry = undefined;
    const top = entry?.callFrames[0];
    const script = top && this.#scripts.get(top.location.scriptId);
    if (!entry || !script || entry.reason === "instrumentation") return undefined;
    const ids = this.#breakpoints.idsAt(script.file, top.location);
    if (ids.length > 0) return this.#pause(entry, "breakpoint", ids);
    return motion === "continue" ? undefined : this.#pause(entry, "step");
  }

  async #loadMap({ reason, callFrames: [top] }: Paused): Promise<void> {
    if (reason !== "instrumentation" && top) {
      const mapUrl = `arguments[0].slice(arguments[0].lastIndexOf(${JSON.stringify(MAP_COMMENT)}) + ${MAP_COMMENT.length})`;
      const { result } = await this.#client.Debugger.evaluateOnCallFrame({
        callFrameId: top.callFrameId,
        expression: `[arguments[1], ${mapUrl}.trim()]`,
        returnByValue: true,
      });
      const script = Script.from(...(result.value as [string, string]));
      if (script) this.#breakpoints.learn(script);
    }
    await this.#breakpoints.sync();
  }

  #pause({ callFrames }: Paused, reason: Pause["reason"], breakpoints: number[] = []): Pause {
    this.#frames = callFrames.filter((frame) => this.#describe(frame));
    return { reason, breakpoints, stack: this.#frames.flatMap((frame) => this.#describe(frame) ?? []) };
  }

  /** Nothing for a frame outside the user's code. */
  #describe(frame: CallFrame | undefined): BackendFrame | undefined {
    const position = frame && this.#scripts.get(frame.location.scriptId)?.toSource(frame.location);
    if (!position || isDependency(position.file)) return undefined;
    return { function: frame.functionName || "(anonymous)", ...position };
  }

  evaluate(expressions: string[], frame: number): Promise<Snapshot[]> {
    return Promise.all(expressions.map((expression) => evaluateIn(this.#client, this.#frame(frame), expression)));
  }

  locals(frame: number): Promise<Record<string, Snapshot>> {
    return localsOf(this.#client, this.#frame(frame));
  }

  #frame(index: number): CallFrame {
    const frame = this.#frames[index];
    if (!frame) throw new RangeError(`No frame ${index}`);
    return frame;
  }

  exitCode(): number | null {
    return this.#tree.child.exitCode;
  }

  async close(): Promise<void> {
    this.#tree.kill();
    await this.#tree.ended;
  }
}

function errorText({ data }: Paused): string {
  const text = String(data?.description ?? data?.value ?? "an unknown error");
  return text.split(/\n\s+at /, 1)[0] ?? text;
}
