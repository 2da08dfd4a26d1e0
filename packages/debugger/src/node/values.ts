import type CDP from "chrome-remote-interface";
import type { Protocol } from "devtools-protocol/types/protocol.d.ts";
import type { Snapshot } from "../session/snapshot";
import { SNAPSHOT } from "./in-program";
import { evaluateReadOnly } from "./read-only";

export type CallFrame = Protocol.Debugger.CallFrame;
export type Paused = Protocol.Debugger.PausedEvent;

/** The variables of one frame. */
export interface Scope {
  evaluate(expression: string, readOnly: boolean): Promise<Snapshot>;
  locals(): Promise<Record<string, Snapshot>>;
}

type Evaluation = Pick<Protocol.Runtime.EvaluateResponse, "result" | "exceptionDetails">;

const MODULE_MACHINERY = new Set(["exports", "require", "module", "__filename", "__dirname", "arguments"]);
const KEPT = 'globalThis[Symbol.for("faultpath.scopes")]';

export function liveScope(client: CDP.Client, frame: CallFrame): Scope {
  const evaluate = async (expression: string, throwOnSideEffect: boolean) => {
    const request = {
      callFrameId: frame.callFrameId,
      expression: `(${expression}\n)`,
      silent: true,
      throwOnSideEffect,
    };
    return snapshotOf(client, await client.Debugger.evaluateOnCallFrame(request));
  };
  return {
    evaluate: (expression, readOnly) =>
      readOnly ? evaluateReadOnly(expression, evaluate) : evaluate(expression, false),
    locals: async () => readAll(await localNames(client, frame), evaluate),
  };
}

/** A copy of a frame's variables that outlives the frame. It replaces the copy last kept in the same slot. */
export async function keptScope(client: CDP.Client, frame: CallFrame, slot: number): Promise<Scope> {
  const scopes = frame.scopeChain.filter(({ type }) => type !== "global").reverse();
  await client.Runtime.callFunctionOn({
    objectId: frame.scopeChain[0]?.object.objectId,
    functionDeclaration: `function (self, ...scopes) { (${KEPT} ??= [])[${slot}] = [self, Object.assign({}, ...scopes)]; }`,
    arguments: [frame.this, ...scopes.map(({ object }) => object)].map(asArgument),
  });
  const names = await localNames(client, frame);
  const evaluate = async (source: string, throwOnSideEffect: boolean) => {
    const expression = `(function () { with (${KEPT}[${slot}][1]) return (${source}\n); }).call(${KEPT}[${slot}][0])`;
    return snapshotOf(client, await client.Runtime.evaluate({ expression, silent: true, throwOnSideEffect }));
  };
  return { evaluate, locals: () => readAll(names, evaluate) };
}

async function snapshotOf(client: CDP.Client, { result, exceptionDetails }: Evaluation): Promise<Snapshot> {
  if (exceptionDetails) {
    const [, type = "Error", message = ""] = /^(?:(\w+): )?(.*)/.exec(result.description ?? String(result.value)) ?? [];
    return { type, value: message, thrown: true };
  }
  const copy = result.objectId
    ? await client.Runtime.callFunctionOn({
        objectId: result.objectId,
        functionDeclaration: `function (value) { return ${SNAPSHOT}(value); }`,
        arguments: [asArgument(result)],
        silent: true,
      })
    : await client.Runtime.evaluate({
        expression: `${SNAPSHOT}(${result.unserializableValue ?? JSON.stringify(result.value)})`,
      });
  return copy.exceptionDetails ? snapshotOf(client, copy) : JSON.parse(copy.result.value);
}

function asArgument({ objectId, value }: Protocol.Runtime.RemoteObject): Protocol.Runtime.CallArgument {
  return objectId ? { objectId } : { value };
}

/** The variables of the frame's blocks and function, and `this` if it is an object of the program's. */
async function localNames(client: CDP.Client, frame: CallFrame): Promise<string[]> {
  const outermost = frame.scopeChain.findIndex(({ type }) => type === "local" || type === "module");
  const names = new Set<string>();
  for (const { object } of frame.scopeChain.slice(0, outermost + 1)) {
    if (!object.objectId) continue;
    const { result } = await client.Runtime.getProperties({ objectId: object.objectId, ownProperties: true });
    for (const { name, value } of result) if (value && !MODULE_MACHINERY.has(name)) names.add(name);
  }
  if (frame.functionName && frame.this.type === "object" && frame.this.className !== "global") names.add("this");
  return [...names];
}

async function readAll(names: string[], evaluate: Scope["evaluate"]): Promise<Record<string, Snapshot>> {
  const values = await Promise.all(names.map(async (name) => [name, await evaluate(name, false)] as const));
  // A variable whose declaration has not run yet cannot be read.
  return Object.fromEntries(values.filter(([, value]) => !value.thrown));
}
