import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { DebuggerError } from "../error";
import { languageOf } from "../source/language";

export type Runtime = "node" | "python" | "jvm";

/** A command line, taken apart. */
export interface Program {
  runtime: Runtime;
  /** Only if the command names one. */
  interpreter?: string;
  /** All that follows the interpreter: its flags, the script and the script's arguments. */
  args: string[];
  /** The first source file on the command line, absolute. `python -m` has none. */
  script?: string;
  cwd: string;
}

const INTERPRETERS: [RegExp, Runtime][] = [
  [/^node(js)?(\.exe)?$/i, "node"],
  [/^python[\d.]*(\.exe)?$/i, "python"],
  [/^java(\.exe)?$/i, "jvm"],
];

const RUNTIME_OF = { javascript: "node", python: "python", java: "jvm" } as const;

/** Flags whose value may be a source file that is not the program. */
const PRELOAD_FLAGS = new Set(["-r", "--require", "--import", "--loader", "--experimental-loader"]);

export function parseProgram(command: readonly string[], folder = process.cwd()): Program {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new DebuggerError(`${folder} is not a folder. Name the folder that the program runs in.`);
  }
  const cwd = realpathSync(folder);
  const [first = "", ...rest] = command;
  const named = INTERPRETERS.find(([name]) => name.test(basename(first)))?.[1];
  if (named) {
    const script = rest.find(
      (arg, i) => languageOf(arg) && !arg.startsWith("-") && !PRELOAD_FLAGS.has(rest[i - 1] ?? ""),
    );
    return { runtime: named, interpreter: first, args: rest, script: script && existingFile(script, cwd), cwd };
  }
  const language = languageOf(first);
  if (!language) {
    throw new DebuggerError(
      `cannot tell how to debug "${first}". Give a script (app.js, app.ts, app.py) or a command that starts with ` +
        "node, python or java, one word per argument. For npm scripts and other launchers, give the command that they run.",
    );
  }
  return { runtime: RUNTIME_OF[language], args: [...command], script: existingFile(first, cwd), cwd };
}

export function existingFile(file: string, cwd: string): string {
  const path = resolve(cwd, file);
  if (!existsSync(path)) throw new DebuggerError(`${file} does not exist in ${cwd}. Check the path.`);
  return realpathSync(path);
}

/** A path as results show it: relative if it lies in the folder, and with forward slashes. */
export function displayPath(file: string, cwd: string): string {
  const path = relative(cwd, file);
  return path.split(sep)[0] === ".." || isAbsolute(path) ? file : path.replaceAll(sep, "/");
}
