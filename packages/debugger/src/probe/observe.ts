import { resolve } from "node:path";
import { displayPath } from "../session/program";
import type { Frame, LiveSession } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import { functionsAround, loopVariables, qualifiedName } from "../source/functions";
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
    stack: stack.map((each) => ({ ...each, function: identify(each, context).name })),
    path: [...stack, ...session.awaiting]
      .map((each) => identify(each, context).key)
      .filter((key, i, all) => key !== all[i - 1])
      .join(" < "),
    values: { ...(await session.snapshots(expressionsOf(role), frame, true)), ...(await session.snapshots(watch, 0)) },
    locals: await session.localSnapshots(0),
    rounds: role.kind === "handler" ? await readRounds(stack, frame, context) : {},
  };
}

/** Debuggers give a method's bare name, which the methods of other classes may share. */
function identify(frame: Frame, { cwd, sources }: Context): { name: string; key: string } {
  const source = sources.find(({ path }) => path === resolve(cwd, frame.file));
  const [around] = source ? functionsAround(source, source.nodeAt(frame.line)) : [];
  const name = around?.name === frame.function ? qualifiedName(around) : frame.function;
  return { name, key: `${frame.file} ${name} ${around?.node.from ?? ""}` };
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
