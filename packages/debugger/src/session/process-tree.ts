import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { DebuggerError } from "../error";

const WINDOWS = process.platform === "win32";

/** A child process in a group of its own, so that it can be ended together with all that it starts. */
export class ProcessTree {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves when the root process has exited and its output has been read. */
  readonly ended: Promise<void>;
  killed = false;
  readonly #leaders = new Set<number>();

  readonly #cleanUp: () => void;

  private constructor(child: ChildProcessWithoutNullStreams, cleanUp: () => void) {
    this.#cleanUp = cleanUp;
    this.child = child;
    if (child.pid !== undefined) this.#leaders.add(child.pid);
    child.stdin.on("error", () => {});
    process.on("exit", this.kill);
    this.ended = new Promise((resolve) => {
      child.once("close", () => resolve());
      child.once("exit", () => {
        this.kill();
        // A daemon that left the group may hold the pipes open for ever.
        setTimeout(resolve, 1000).unref();
      });
    });
  }

  static async start(command: string, args: string[], cwd: string, cleanUp = () => {}): Promise<ProcessTree> {
    const child = spawn(command, args, { cwd, detached: !WINDOWS, windowsHide: true });
    try {
      await once(child, "spawn");
    } catch (error) {
      cleanUp();
      throw new DebuggerError(`cannot start ${command}: ${(error as Error).message}. Check that it is installed.`);
    }
    return new ProcessTree(child, cleanUp);
  }

  /** Takes charge of a descendant that leads a process group of its own. */
  adopt(pid: number): void {
    this.#leaders.add(pid);
  }

  readonly kill = (): void => {
    this.killed = true;
    process.off("exit", this.kill);
    for (const pid of this.#leaders) killGroup(pid);
    this.#leaders.clear();
    this.#cleanUp();
  };
}

function killGroup(pid: number): void {
  if (WINDOWS) {
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}
