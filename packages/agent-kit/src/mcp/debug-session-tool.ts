import { type DebugSession, startSession } from "@faultpath/debugger";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";
import { AgentKitError } from "../error";
import { checkPlace, checkTarget, command, cwd, frame, place, values } from "./debug-target";
import type { Folders } from "./folders";
import { addTool, text } from "./tool";

const input = z.object({
  action: z.enum(["start", "continue", "step_over", "step_into", "step_out", "inspect", "stop"]),
  command: command.optional(),
  cwd,
  timeout_seconds: z.number().positive().max(1800).default(300).describe("For start: the session's whole life"),
  add_breakpoints: z
    .array(
      z.strictObject({
        at: place,
        condition: text.optional(),
        hit_count: z.int().min(1).optional().describe("Stop from this hit on"),
      }),
    )
    .max(8)
    .default([]),
  remove_breakpoints: z.array(z.int()).default([]).describe("Their ids"),
  watch: z.array(text).max(10).default([]).describe("Expressions to evaluate where the program stops"),
  frame: z.int().min(0).default(0).describe("Whose variables to read: 0 is the innermost frame"),
});

const STEPS = { step_over: "over", step_into: "into", step_out: "out" } as const;
const SHOWN = { frames: 10, locals: 25, output: 1500 };

export function addDebugSessionTool(server: McpServer, folders: Folders, closing: AbortSignal): void {
  let current: { session: DebugSession; cwd: string } | undefined;
  let busy = false;

  async function open({ command, cwd: folder, timeout_seconds }: z.output<typeof input>) {
    if (!command) throw new AgentKitError('"start" needs a command, such as ["app.js"].');
    const cwd = checkTarget(folders, command, folder);
    await current?.session.close();
    current = {
      cwd,
      session: await startSession({ command, cwd, timeoutMs: timeout_seconds * 1000, signal: closing }),
    };
  }

  async function act(request: z.output<typeof input>, cancelled: AbortSignal) {
    const { action, frame } = request;
    if (action === "start") await open(request);
    if (!current) throw new AgentKitError('No session is open. Begin with the action "start" and a command.');
    const { session, cwd } = current;
    for (const id of request.remove_breakpoints) await session.removeBreakpoint(id);
    for (const { at, condition, hit_count } of request.add_breakpoints) {
      await session.setBreakpoint({ ...checkPlace(folders, cwd, at), condition, hitCount: hit_count });
    }
    // A program that runs on cannot be asked anything, so a cancelled call ends it.
    cancelled.addEventListener("abort", () => session.close(), { once: true });
    if (action === "stop") await session.close();
    else if (action === "start" || action === "continue") await session.continue();
    else if (action !== "inspect") await session.step(STEPS[action]);

    const { stop, breakpoints } = session;
    const always = { breakpoints, output: session.output.slice(-SHOWN.output) };
    if (stop.state !== "paused" || stop.stack.length === 0) return { ...stop, ...always };
    const locals = Object.entries(await session.locals(frame)).filter(([, value]) => !value.startsWith("<function"));
    return {
      ...stop,
      ...always,
      stack: stop.stack.slice(0, SHOWN.frames),
      locals: Object.fromEntries(locals.slice(0, SHOWN.locals)),
      values: await session.watch(request.watch, frame),
    };
  }

  addTool(server, {
    name: "debug_session",
    title: "Step through a program",
    description:
      'Drives one debugging session of a Node or Python program. "start" runs to the first breakpoint, uncaught error ' +
      'or end, and replaces any earlier session. Breakpoints change before the action. Each reply gives the stack and the variables. End with "stop".',
    effect: "runs_code",
    input: input.shape,
    output: {
      state: z.enum(["paused", "exited", "timed_out"]),
      reason: z.string().optional(),
      error: z.string().optional(),
      stack: z.array(frame).optional(),
      locals: values.optional(),
      values: values.optional(),
      exit_code: z.number().nullable().optional(),
      breakpoints: z.array(z.object({ id: z.number(), file: z.string(), line: z.number(), hits: z.number() })),
      output: z.string(),
    },
    async run(request, cancelled) {
      if (request.action === "stop" && busy) await current?.session.close();
      else if (busy)
        throw new AgentKitError('The program is still running. Wait for the last call\'s reply, or use "stop".');
      busy = true;
      try {
        return await act(request, cancelled);
      } finally {
        busy = false;
      }
    },
  });
}
