import { readFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { allGeneratedPositionsFor, LEAST_UPPER_BOUND, originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import type { Position } from "../session/backend";

/** The inspector's positions, which count from 0. */
export interface ScriptPosition {
  lineNumber: number;
  columnNumber?: number;
}

/** A file as V8 runs it, and the way between its positions and those of its sources. */
export class Script {
  readonly #file: string;
  readonly #map: TraceMap | undefined;

  private constructor(file: string, map: TraceMap | undefined) {
    this.#file = file;
    this.#map = map;
  }

  /** Nothing for code that has no file, such as Node's own. */
  static from(url: string, sourceMapUrl?: string): Script | undefined {
    const file = pathOf(url);
    if (!file) return undefined;
    return new Script(file, sourceMapUrl && !isDependency(file) ? readMap(sourceMapUrl, file) : undefined);
  }

  get file(): string {
    return this.#file;
  }

  toSource({ lineNumber, columnNumber = 0 }: ScriptPosition): Position | undefined {
    if (!this.#map) return { file: this.#file, line: lineNumber + 1 };
    const { source, line } = originalPositionFor(this.#map, { line: lineNumber + 1, column: columnNumber });
    const file = source === null ? undefined : pathOf(source);
    return file && line !== null ? { file, line } : undefined;
  }

  /** Where a position of a source lies in this script, if the script was generated from it. */
  fromSource({ file, line, column = 1 }: Position): ScriptPosition | undefined {
    const source = this.#map?.resolvedSources.find((url) => pathOf(url) === file);
    if (!this.#map || !source) return undefined;
    const [first] = allGeneratedPositionsFor(this.#map, { source, line, column: column - 1, bias: LEAST_UPPER_BOUND });
    return first?.line == null ? undefined : { lineNumber: first.line - 1, columnNumber: first.column };
  }

  get isMapped(): boolean {
    return this.#map !== undefined;
  }
}

export function isDependency(file: string): boolean {
  return /[\\/]node_modules[\\/]/.test(file);
}

function pathOf(url: string): string | undefined {
  if (url.startsWith("file:")) return fileURLToPath(url);
  return isAbsolute(url) ? url : undefined;
}

function readMap(reference: string, file: string): TraceMap | undefined {
  const base = pathToFileURL(file);
  try {
    const inline = /^data:[^,]*;base64,/.exec(reference);
    if (inline) return new TraceMap(Buffer.from(reference.slice(inline[0].length), "base64").toString(), base.href);
    const url = new URL(reference, base);
    return new TraceMap(readFileSync(url, "utf8"), url.href);
  } catch {
    // Without its map, a script is debugged as the JavaScript that it is.
    return undefined;
  }
}

export const MAP_COMMENT = "//# sourceMappingURL=";

/** The files that a compiled script was made from. None if it has no source map. */
export function sourcesOf(file: string, text: string): string[] {
  const at = text.lastIndexOf(`\n${MAP_COMMENT}`);
  const map = at < 0 ? undefined : readMap(text.slice(at + MAP_COMMENT.length + 1).trim(), file);
  return (map?.resolvedSources ?? []).flatMap((url) => pathOf(url) ?? []).filter((source) => source !== file);
}
