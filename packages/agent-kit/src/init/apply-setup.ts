import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { AgentKitError } from "../error";
import type { FileChange } from "./plan-setup";

/** Carries out a plan. Each file is replaced whole or not at all, and running it again finishes what was left. */
export function applySetup(root: string, changes: readonly FileChange[]): void {
  for (const { path, action, content } of changes) {
    try {
      if (content !== undefined) write(join(root, path), content);
      else if (action === "delete") remove(root, path);
    } catch (error) {
      throw new AgentKitError(
        `cannot change ${path} (${(error as Error).message}). Check its permissions and run this again.`,
      );
    }
  }
}

function write(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  // CLAUDE.md is often a link to AGENTS.md, and must stay one.
  const file = existsSync(path) ? realpathSync(path) : path;
  const draft = `${file}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, content, { flush: true, mode: statSync(file, { throwIfNoEntry: false })?.mode });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

function remove(root: string, path: string): void {
  rmSync(join(root, path), { force: true });
  for (
    let folder = dirname(path);
    folder !== "." && readdirSync(join(root, folder)).length === 0;
    folder = dirname(folder)
  ) {
    rmdirSync(join(root, folder));
  }
}
