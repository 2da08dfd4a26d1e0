import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { AgentKitError } from "../error";
import { foldersUp } from "../project-around";

/** The folders that tools may read: the project's, and those that the user named. Links are followed to their end. */
export class Folders {
  readonly root: string;
  readonly #allowed: string[];

  constructor(root: string, others: readonly string[]) {
    this.root = realFolder(root);
    this.#allowed = [this.root, ...others.map(realFolder)];
  }

  allows(path: string): boolean {
    const whole = resolve(this.root, path);
    // A path that does not exist is judged by its nearest parent, so that errors reveal nothing about what is outside.
    const real = realpathSync(foldersUp(whole).find((each) => existsSync(each)) ?? whole);
    return this.#allowed.some((folder) => {
      const rest = relative(folder, real);
      return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
    });
  }

  /** The absolute path of a file or a folder that a tool was given. */
  resolve(path: string): string {
    if (!this.allows(path)) {
      throw new AgentKitError(
        `${path} is outside the project's folder, ${this.root}. Use a path inside it, or ask the user to add ` +
          "--allow-dir FOLDER to the faultpath MCP server's arguments.",
      );
    }
    const whole = resolve(this.root, path);
    const stats = statSync(whole, { throwIfNoEntry: false });
    if (stats?.isFile() || stats?.isDirectory()) return whole;
    throw new AgentKitError(`There is no file or folder ${path}. A relative path starts from ${this.root}.`);
  }

  /** The same for a folder that is to be read whole, and so may hold no link that leads outside. */
  resolveTree(path: string): string {
    const whole = this.resolve(path);
    const folders = new Set(statSync(whole).isDirectory() ? [realpathSync(whole)] : []);
    for (const folder of folders) {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const inner = join(folder, entry.name);
        if (entry.isFile() || entry.name === ".git" || entry.name === "node_modules" || !existsSync(inner)) continue;
        if (statSync(this.resolve(inner)).isDirectory()) folders.add(realpathSync(inner));
      }
    }
    return whole;
  }

  /** A path as replies show it. */
  show(path: string): string {
    return path.startsWith(this.root + sep) ? relative(this.root, path).replaceAll(sep, "/") : path;
  }
}

function realFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new AgentKitError(`${path} is not a folder. Name one that exists.`);
}
