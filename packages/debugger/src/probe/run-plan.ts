import { DebuggerError } from "../error";
import type { Evidence } from "../evidence";
import type { Program } from "../session/program";
import { type Frame, LiveSession, type SessionOptions } from "../session/session";
import { observe } from "./observe";
import type { Observation } from "./place";
import type { Plan } from "./plan";

const MAX_STOPS = 200;
const FRAMES_WITH_LOCALS = 4;
const MAX_FRAMES = 12;

export type Outcome = Pick<Evidence, "error" | "ending" | "exit_code" | "output"> & { observations: Observation[] };

/** Runs the program to its end under a plan's breakpoints, noting what each stop shows. */
export async function runPlan(
  program: Program,
  plan: Plan,
  options: Omit<SessionOptions, "command"> & { watch?: string[] },
): Promise<Outcome> {
  const session = await LiveSession.start(program, options);
  const context = { session, cwd: program.cwd, sources: plan.sources, watch: options.watch ?? [] };
  const observations: Observation[] = [];
  let error: Outcome["error"] = null;
  try {
    for (const [place] of plan.spots) if (place) await session.breakAt(place.source.position(place.node));
    for (let stops = 0; stops < MAX_STOPS; stops++) {
      const stop = await session.continue();
      if (stop.state !== "paused") break;
      if (stop.error) error = { message: stop.error, stack: await withLocals(session, stop.stack) };
      for (const place of stop.breakpoints.flatMap((id) => plan.spots[id - 1] ?? [])) {
        const observation = await observe(place, stop.stack, context);
        if (observation) observations.push(observation);
      }
    }
  } catch (thrown) {
    // The time limit may pass while values are being read. What was seen until then still counts.
    if (!(thrown instanceof DebuggerError) || session.stop.state !== "timed_out") {
      await session.close();
      throw thrown;
    }
  }
  const { stop } = session;
  await session.close();
  const exitCode = stop.state === "exited" ? stop.exit_code : null;
  return {
    observations,
    // Node also stops at a rejection that is handled later.
    error: exitCode === 0 && program.runtime === "node" ? null : error,
    ending: stop.state === "paused" ? "hit_limit" : stop.state,
    exit_code: exitCode,
    output: session.output,
  };
}

async function withLocals(session: LiveSession, stack: Frame[]) {
  const frames: NonNullable<Outcome["error"]>["stack"] = [];
  for (const [index, frame] of stack.slice(0, MAX_FRAMES).entries()) {
    frames.push(index < FRAMES_WITH_LOCALS ? { ...frame, locals: await session.locals(index) } : frame);
  }
  return frames;
}
