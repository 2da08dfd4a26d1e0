import { execFile } from "node:child_process";
import { ScanError } from "./scan-error";

export interface GitDiffOptions {
  cwd?: string;
  /**
   * `staged` by default. `uncommitted` adds unstaged edits to tracked files. `unpushed` is every commit that no remote
   * has. A range is whatever `git diff` takes, such as `main...HEAD`.
   */
  changes?: "staged" | "uncommitted" | "unpushed" | { range: string };
}

/** Enough context to tell code from comments, and flags that undo whatever the user's git configuration changes. */
const DIFF = [
  ...["-c", "diff.relative=false", "diff", "--unified=2000", "--find-renames", "--submodule=short"],
  ...["--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"],
];

const MAX_BYTES = 500 * 2 ** 20;

export async function readGitDiff({ cwd = process.cwd(), changes = "staged" }: GitDiffOptions = {}): Promise<string> {
  await git(cwd, ["rev-parse", "--git-dir"]);
  return git(cwd, [...DIFF, ...(await revisionsOf(changes, cwd)), "--"]);
}

async function revisionsOf(changes: NonNullable<GitDiffOptions["changes"]>, cwd: string): Promise<string[]> {
  if (changes === "staged") return ["--cached"];
  if (typeof changes === "object") return ["--end-of-options", changes.range];
  const emptyTree = async () => (await git(cwd, ["hash-object", "-t", "tree", "--stdin"])).trim();
  const head = (await git(cwd, ["rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--"])).trim();
  if (changes === "uncommitted") return [head || (await emptyTree())];
  if (!head) return [await emptyTree(), await emptyTree()];
  const commits = await git(cwd, ["rev-list", "--boundary", "--topo-order", head, "--not", "--remotes", "--"]);
  if (!commits) return [head, head];
  return [/^-(\w+)/m.exec(commits)?.[1] ?? (await emptyTree()), head];
}

function git(cwd: string, args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd, maxBuffer: MAX_BYTES, env: { ...process.env, LC_ALL: "C" } };
    const child = execFile("git", args, options, (error, stdout, stderr) =>
      error ? reject(explain(cwd, error.code, stderr)) : resolve(stdout),
    );
    child.stdin?.end();
  });
}

function explain(cwd: string, code: unknown, stderr: string): ScanError {
  const remedy = "or pass a diff with --diff FILE";
  if (/not a git repository/i.test(stderr)) {
    return new ScanError("FAULTPATH_NOT_A_REPOSITORY", `${cwd} is not in a git repository. Run from one, ${remedy}.`);
  }
  if (code === "ENOENT")
    return new ScanError("FAULTPATH_GIT", `git could not be run in ${cwd}. Install it, ${remedy}.`);
  if (code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return new ScanError("FAULTPATH_GIT", "The diff is larger than 500 MB. Scan a shorter range.");
  }
  const reason = stderr.split("\n")[0]?.replace(/^(?:fatal|error): /, "");
  return new ScanError("FAULTPATH_GIT", `git says: ${reason}. Name a range such as main...HEAD, ${remedy}.`);
}
