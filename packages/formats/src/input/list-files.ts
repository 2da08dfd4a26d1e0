import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { ReadError } from "../read-error";

export interface InputFile {
  path: string;
  /** Absent for stdin and pipes. */
  size?: number;
  /** Found in a folder rather than named, and so free not to be a trace. */
  inFolder: boolean;
}

/** The files that the paths name, each folder's in the order of their names, whatever the locale. */
export function listFiles(paths: readonly string[]): InputFile[] {
  const files: InputFile[] = [];
  for (const path of paths) {
    if (path === "-") {
      files.push({ path, inFolder: false });
      continue;
    }
    try {
      const stats = statSync(path);
      if (stats.isDirectory()) walk(path, files, new Set());
      else files.push({ path, size: stats.isFile() ? stats.size : undefined, inFolder: false });
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return files;
}

function walk(folder: string, files: InputFile[], visited: Set<string>): void {
  const real = realpathSync(folder);
  if (visited.has(real)) return;
  visited.add(real);
  for (const name of readdirSync(folder).sort()) {
    if (name === ".git" || name === "node_modules") continue;
    const path = join(folder, name);
    try {
      const stats = statSync(path);
      if (stats.isDirectory()) walk(path, files, visited);
      else if (stats.isFile()) files.push({ path, size: stats.size, inFolder: true });
    } catch {
      // Opening it will fail in the same way, and it is then named as skipped.
      files.push({ path, size: 0, inFolder: true });
    }
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the path",
  ENOTDIR: "there is no such file or folder. Check the path",
  EACCES: "permission to read it was denied. Check its permissions",
  EPERM: "permission to read it was denied. Check its permissions",
};

/** Words a failure of the file system for users. Any other error comes back as it is. */
export function unreadable(path: string, error: unknown): unknown {
  if (!(error instanceof Error && "syscall" in error && "code" in error)) return error;
  const cause = CAUSES[String(error.code)] ?? `it cannot be read (${String(error.code)})`;
  return new ReadError("FAULTPATH_UNREADABLE", `${path}: ${cause}.`);
}
