import type CDP from "chrome-remote-interface";
import type { Protocol } from "devtools-protocol";
import type { Snapshot } from "../session/snapshot";
import { SNAPSHOT } from "./in-program";

export type CallFrame = Protocol.Debugger.CallFrame;
export type Paused = Protocol.Debugger.PausedEvent;

const EVALUATION_LIMIT_MS = 5000;
const MODULE_MACHINERY = new Set(["exports", "require", "module", "__filename", "__dirname", "arguments"]);

export async function evaluateIn(client: CDP.Client, frame: CallFrame, expression: string): Promise<Snapshot> {
  const { result, exceptionDetails } = await client.Debugger.evaluateOnCallFrame({
    callFrameId: frame.callFrameId,
    expression: `${SNAPSHOT}((${expression}\n))`,
    silent: true,
    timeout: EVALUATION_LIMIT_MS,
  }).catch((error: Error) => {
    if (!/terminated/i.test(error.message)) throw error;
    return { result: { value: undefined, description: "Error: it ran for too long" }, exceptionDetails: true };
  });
  if (!exceptionDetails) return JSON.parse(result.value);
  const [, type = "Error", message = ""] = /^(?:(\w+): )?(.*)/.exec(result.description ?? String(result.value)) ?? [];
  return { type, value: message, thrown: true };
}

/** The variables of the frame's blocks and function, and `this` if it is an object of the program's. */
export async function localsOf(client: CDP.Client, frame: CallFrame): Promise<Record<string, Snapshot>> {
  const outermost = frame.scopeChain.findIndex(({ type }) => type === "local" || type === "module");
  const names = new Set<string>();
  for (const { object } of frame.scopeChain.slice(0, outermost + 1)) {
    if (!object.objectId) continue;
    const { result } = await client.Runtime.getProperties({ objectId: object.objectId, ownProperties: true });
    for (const { name, value } of result) if (value && !MODULE_MACHINERY.has(name)) names.add(name);
  }
  if (frame.functionName && frame.this.type === "object" && frame.this.className !== "global") names.add("this");
  const values = await Promise.all([...names].map(async (name) => [name, await evaluateIn(client, frame, name)] as const));
  // A variable whose declaration has not run yet cannot be read.
  return Object.fromEntries(values.filter(([, value]) => !value.thrown));
}
