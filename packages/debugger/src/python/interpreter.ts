import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { promisify } from "node:util";
import { DebuggerError } from "../error";
import type { Program } from "../session/program";

const WINDOWS = process.platform === "win32";
const HAS_DEBUGPY = 'import importlib.util, sys; sys.exit(importlib.util.find_spec("debugpy") is None)';

/**
 * A Python that has debugpy. One that the user chose, by its path or as a virtual environment, holds the program's
 * dependencies, so no other may stand in for it. Otherwise every Python on the PATH is tried in turn.
 */
export async function findPython({ interpreter, cwd }: Pick<Program, "interpreter" | "cwd">): Promise<string> {
  const chosen = interpreter && basename(interpreter) !== interpreter ? resolve(cwd, interpreter) : virtualPython(cwd);
  const candidates = chosen ? [chosen] : pythonsOnPath(interpreter);
  for (const python of candidates) if (await hasDebugpy(python)) return python;
  const [first] = candidates;
  if (!first || !existsSync(first)) {
    throw new DebuggerError(
      `${first ?? interpreter ?? "Python"} was not found. Give the path of a Python interpreter.`,
    );
  }
  throw new DebuggerError(
    `debugpy is not installed for ${candidates.join(" or ")}. Run: ${first} -m pip install debugpy`,
  );
}

function virtualPython(cwd: string): string | undefined {
  return [process.env.VIRTUAL_ENV, join(cwd, ".venv"), join(cwd, "venv")]
    .flatMap((folder) => (folder ? join(folder, WINDOWS ? "Scripts/python.exe" : "bin/python") : []))
    .find((python) => existsSync(python));
}

function pythonsOnPath(name: string | undefined): string[] {
  const stem = name?.replace(/\.exe$/i, "");
  const names = stem && stem !== "python" ? [stem] : ["python3", "python"];
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...(WINDOWS ? [] : ["/usr/bin"])];
  const paths = folders.flatMap((folder) => names.map((each) => resolve(folder, WINDOWS ? `${each}.exe` : each)));
  return [...new Set(paths)].filter((python) => existsSync(python));
}

function hasDebugpy(python: string): Promise<boolean> {
  return promisify(execFile)(python, ["-c", HAS_DEBUGPY], { timeout: 20_000, windowsHide: true }).then(
    () => true,
    () => false,
  );
}
