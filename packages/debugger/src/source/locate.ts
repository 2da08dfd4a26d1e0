import { DebuggerError } from "../error";
import type { Position } from "../session/backend";
import { displayPath, existingFile, type Program } from "../session/program";
import { functionsOf, qualifiedName, type SourceFunction } from "./functions";
import { folderSources, programSources } from "./project";
import { children, type Node, SourceFile } from "./source-file";

/** A file and a line, or a function's name with or without its file. */
export interface Location {
  file?: string;
  line?: number;
  /** `save` or `Store.save`. */
  function?: string;
}

/** Reads `app.js:12`, `save`, `Store.save` or `store.py:save`. */
export function parseLocation(text: string): Location {
  const colon = text.lastIndexOf(":");
  const last = text.slice(colon + 1);
  const file = colon < 0 ? undefined : text.slice(0, colon);
  return /^\d+$/.test(last) ? { file, line: Number(last) } : { file, function: last };
}

export function locate(location: Location, program: Program): Position {
  if (!location.function) return locateLine(location, program);
  const { source, node, statements } = findFunction(location, program);
  return source.position(statements[0] ?? node);
}

export function firstStatement({ script }: Program): Position {
  const source = script === undefined ? undefined : new SourceFile(script);
  const runs = (node: Node) => /Statement$|^VariableDeclaration$/.test(node.name) && node.firstChild?.name !== "String";
  const first = source && children(source.root).find(runs);
  if (!source || !first)
    throw new DebuggerError("there is no first statement to step to. Set a breakpoint and continue.");
  return source.position(first);
}

function locateLine({ file, line }: Location, { cwd }: Program): Position {
  if (!file || line === undefined) {
    throw new DebuggerError("a breakpoint needs a file and a line, as in app.js:12, or the name of a function.");
  }
  const source = new SourceFile(existingFile(file, cwd));
  if (!Number.isInteger(line) || line < 1 || line > source.lineCount) {
    throw new DebuggerError(`${file} has no line ${line}. Choose from 1 to ${source.lineCount}.`);
  }
  return { file: source.path, line };
}

export function findFunction({ file, function: name }: Location, program: Program): SourceFunction {
  const named = (sources: SourceFile[]) =>
    sources.flatMap(functionsOf).filter((each) => each.name === name || qualifiedName(each) === name);
  let found = named(file ? [new SourceFile(existingFile(file, program.cwd))] : programSources(program));
  if (found.length === 0 && !file) found = named(folderSources(program));
  const [first] = found;
  if (!first) {
    throw new DebuggerError(
      `no function is named ${name} in ${file ?? "the program"}. Give a file and a line instead.`,
    );
  }
  if (found.length === 1) return first;
  const choices = found.slice(0, 8).map((each) => {
    const { line } = each.source.position(each.statements[0] ?? each.node);
    return `${displayPath(each.source.path, program.cwd)}:${line} (${qualifiedName(each)})`;
  });
  throw new DebuggerError(`${found.length} functions are named ${name}. Choose one: ${choices.join(", ")}.`);
}
