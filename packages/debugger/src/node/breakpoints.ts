import { pathToFileURL } from "node:url";
import type CDP from "chrome-remote-interface";

import type { BackendBreakpoint } from "../session/backend";
import { isTypeScript } from "./launch";
import type { Script, ScriptPosition } from "./script";

/** Keeps V8's breakpoints in step with the wanted ones, as scripts with source maps load. */
export class NodeBreakpoints {
  readonly #client: CDP.Client;
  readonly #mapped = new Map<string, Script>();
  /** Files that V8 was seen to run as they are written. */
  readonly #unmapped = new Set<string>();
  #wanted: BackendBreakpoint[] = [];
  /** By V8's id. Several of ours can share one place. */
  #placed = new Map<string, number[]>();

  constructor(client: CDP.Client) {
    this.#client = client;
  }

  want(breakpoints: BackendBreakpoint[]): Promise<void> {
    this.#wanted = [...breakpoints];
    return this.sync();
  }

  learn(script: Script): void {
    if (script.isMapped) this.#mapped.set(script.file, script);
    else this.#unmapped.add(script.file);
  }

  idsOf(v8Ids: string[]): number[] {
    return v8Ids.flatMap((id) => this.#placed.get(id) ?? []);
  }

  async sync(): Promise<void> {
    const { Debugger } = this.#client;

    await Promise.all([...this.#placed.keys()].map((breakpointId) => Debugger.removeBreakpoint({ breakpointId })));
    const places = new Map<string, { target: ScriptPosition & { file: string }; owners: BackendBreakpoint[] }>();
    for (const breakpoint of this.#wanted) {
      for (const target of this.#targets(breakpoint)) {
        const key = JSON.stringify(target);
        places.set(key, { target, owners: [...(places.get(key)?.owners ?? []), breakpoint] });
      }
    }
    const placing = [...places.values()].map(async ({ target: { file, ...position }, owners }) => {
      const condition = owners.map(({ condition }) => (condition ? guarded(condition) : "true")).join(" || ");
      const { breakpointId } = await Debugger.setBreakpointByUrl({
        urlRegex: urlsOf(file),
        ...position,
        condition,
      });
      const ids = owners.map(({ id }) => id);
      return [breakpointId, ids] as const;
    });
    this.#placed = new Map(await Promise.all(placing));
  }

  #targets(breakpoint: BackendBreakpoint): (ScriptPosition & { file: string })[] {
    const generated = [...this.#mapped.values()].flatMap((script) => {
      const position = script.fromSource(breakpoint);
      return position ? [{ file: script.file, ...position }] : [];
    });
    if (generated.length > 0) return generated;
    // A loader gives the compiled script its source's name, so the lines of TypeScript cannot be trusted before it loads.
    const { file, line, column = 1 } = breakpoint;
    if (isTypeScript(file) && !this.#unmapped.has(file)) return [];
    return [{ file, lineNumber: line - 1, columnNumber: column - 1 }];
  }
}

function guarded(condition: string): string {
  return `(() => { try { return eval(${JSON.stringify(condition)}); } catch { return true; } })()`;
}

function urlsOf(file: string): string {
  const names = [file, pathToFileURL(file).href].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return `^(${names.join("|")})(\\?.*)?$`;
}
