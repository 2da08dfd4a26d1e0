import { resolve } from "node:path";
import { displayPath } from "../session/program";
import type { Frame, LiveSession } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import { loopVariables } from "../source/functions";
import type { SourceFile } from "../source/source-file";
import { expressionsOf, type Observation, type Place } from "./place";

const OUTER_FRAMES = 8;

interface Context {
  session: LiveSession;
  cwd: string;
  sources: SourceFile[];
  /** The caller's own expressions. */
  watch: string[];
}

/** Reads what a place's role needs from the paused program. Nothing if the stop is not really at that place. */
export async function observe(place: Place, stack: Frame[], context: Context): Promise<Observation | undefined> {
  const { session, cwd, watch } = context;
  const { role } = place;
  // Python breaks on lines, and a lambda shares its line with the statement that holds it.
  if ((stack[0]?.function === "<lambda>") !== (place.node.parent?.name === "LambdaExpression")) return undefined;

  const via = role.kind === "handler" ? role.via : undefined;
  const frame = via ? stack.findIndex(({ file, line }) => file === displayPath(via.file, cwd) && line === via.line) : 0;
  if (frame < 0) return undefined;
  return {
    place,
    role,
    stack,
    values: { ...(await session.snapshots(expressionsOf(role), frame)), ...(await session.snapshots(watch, 0)) },
    locals: await session.localSnapshots(0),
    rounds: role.kind === "handler" ? await readRounds(stack, frame, context) : {},
  };
}

async function readRounds(stack: Frame[], handlerFrame: number, { session, cwd, sources }: Context) {
  const rounds: Record<string, Snapshot> = {};
  for (const [index, { file, line }] of stack.slice(0, OUTER_FRAMES).entries()) {
    const source = sources.find(({ path }) => path === resolve(cwd, file));
    const values = await session.snapshots(source ? loopVariables(source, source.nodeAt(line)) : [], index);
    // Frames are counted from the outside, where two stacks of different depth still agree.
    const scope = index <= handlerFrame ? "own" : stack.length - index;
    for (const [name, value] of Object.entries(values)) rounds[`${scope}:${name}`] = value;
  }
  return rounds;
}
