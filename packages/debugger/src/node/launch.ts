import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { DebuggerError } from "../error";
import type { BackendHost } from "../session/backend";
import { ProcessTree } from "../session/process-tree";
import { displayPath, type Program } from "../session/program";

const INSPECTOR_CHATTER = /^(Debugger (attached|ending on)|For help, see|Waiting for the debugger to disconnect)/;

/** Starts Node waiting for a debugger on a free loopback port. */
export async function launchNode(program: Program, host: BackendHost): Promise<{ tree: ProcessTree; url: string }> {
  if (program.args.some((arg) => /^--inspect(-brk|-port|-wait)?(=|$)/.test(arg))) {
    throw new DebuggerError(
      "the command has an --inspect flag of its own. Leave it out: faultpath sets the inspector up.",
    );
  }
  // The address holds a secret id. Published on stderr alone, it cannot be looked up by other local users.
  const inspect = ["--inspect-wait=127.0.0.1:0", "--inspect-publish-uid=stderr"];
  const loader = typeScriptFlags(program);
  // A preloaded module makes the first pause, since --inspect-brk crashes Node 20 on some ES modules with private fields.
  const folder = mkdtempSync(join(tmpdir(), "faultpath-pause-"));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  writeFileSync(join(folder, "pause.cjs"), "debugger;");
  const args = [...inspect, `--require=${join(folder, "pause.cjs")}`, ...loader, ...program.args];
  const tree = await ProcessTree.start(program.interpreter ?? process.execPath, args, program.cwd, removeFolder);
  if (host.signal.aborted) tree.kill();
  host.signal.addEventListener("abort", tree.kill);
  tree.child.stdin.end();
  tree.child.stdout.setEncoding("utf8").on("data", host.print);
  const url = await new Promise<string>((resolve, reject) => {
    createInterface({ input: tree.child.stderr }).on("line", (line) => {
      const address = /^Debugger listening on (ws:\S+)/.exec(line)?.[1];
      if (address) resolve(address);
      else if (!INSPECTOR_CHATTER.test(line)) host.print(`${line}\n`);
    });
    tree.ended.then(() => reject(new DebuggerError("Node ended before the program started.")));
  });
  return { tree, url };
}

export function isTypeScript(file: string): boolean {
  return /\.([cm]?ts|[jt]sx)$/.test(file);
}

/** A bare TypeScript file runs through the project's tsx, or else through Node's own type stripping. */
function typeScriptFlags({ interpreter, script, cwd }: Program): string[] {
  if (interpreter || !script || !isTypeScript(script)) return [];
  try {
    return ["--import", pathToFileURL(createRequire(join(cwd, "index.js")).resolve("tsx")).href];
  } catch {
    if ("typescript" in process.features && process.features.typescript) return [];
    throw new DebuggerError(
      `this version of Node cannot run ${displayPath(script, cwd)}. Install tsx in the project, or compile with ` +
        "source maps and debug the JavaScript: breakpoints and stacks still refer to the TypeScript.",
    );
  }
}
