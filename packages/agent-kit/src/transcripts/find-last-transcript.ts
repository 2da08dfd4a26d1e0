import { createHash } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Agent } from "../agents";
import { AgentKitError } from "../error";
import { foldersUp, projectAround } from "../project-around";

export interface Transcript {
  agent: Agent;
  file: string;
}

type Env = Record<string, string | undefined>;

const HEAD_BYTES = 65_536;

/** The newest transcript of Claude Code, Codex or Gemini CLI for a folder, or else for the project that it is in. */
export function findLastTranscript({ cwd = ".", env = process.env }: { cwd?: string; env?: Env } = {}): Transcript {
  const home = env.HOME || env.USERPROFILE || homedir();
  const stores = {
    claude: join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "projects"),
    codex: join(env.CODEX_HOME || join(home, ".codex"), "sessions"),
    gemini: join(env.GEMINI_CLI_HOME || home, ".gemini", "tmp"),
  };
  const start = realpathSync(cwd);
  const above = foldersUp(start);
  for (const folder of above.slice(0, above.indexOf(projectAround(start)) + 1)) {
    const candidates = [
      ...ofClaudeCode(stores.claude, folder),
      ...ofCodex(stores.codex),
      ...ofGemini(stores.gemini, folder),
    ];
    const found = candidates
      .flatMap((candidate) => {
        const stats = statSync(candidate.file, { throwIfNoEntry: false });
        return stats?.isFile() && stats.size > 0 ? { ...candidate, changed: stats.mtimeMs } : [];
      })
      .sort((a, b) => b.changed - a.changed)
      .find((candidate) => belongsTo(candidate, folder));
    if (found) return { agent: found.agent, file: found.file };
  }
  throw new AgentKitError(
    `no coding agent has a transcript for ${start} in ${Object.values(stores).join(", ")}. ` +
      "Run this in the folder that the agent was started in, or give the transcript's path.",
  );
}

function namesIn(folder: string, recursive = false): string[] {
  return existsSync(folder) ? readdirSync(folder, { recursive, encoding: "utf8" }) : [];
}

function ofClaudeCode(store: string, folder: string): Transcript[] {
  // A long name is cut at 200 characters and given a hash.
  const slug = folder.replace(/[^a-zA-Z0-9]/g, "-");
  const projects = namesIn(store).filter((name) =>
    slug.length > 200 ? name.startsWith(slug.slice(0, 200)) : name === slug,
  );
  return projects.flatMap((project) =>
    namesIn(join(store, project))
      .filter((name) => name.endsWith(".jsonl") && !name.startsWith("agent-"))
      .map((name) => ({ agent: "claude-code", file: join(store, project, name) })),
  );
}

function ofCodex(store: string): Transcript[] {
  const names = namesIn(store, true).filter((name) => name.endsWith(".jsonl"));
  return names.map((name) => ({ agent: "codex", file: join(store, name) }));
}

/** A project's folder is named by a hash of its path, or in later versions holds the path in a file. */
function ofGemini(store: string, folder: string): Transcript[] {
  const hash = createHash("sha256").update(folder).digest("hex");
  const projects = namesIn(store).filter((name) => {
    const marker = join(store, name, ".project_root");
    return name === hash || (existsSync(marker) && isSameFolder(headOf(marker).trim(), folder));
  });
  return projects.flatMap((project) =>
    namesIn(join(store, project, "chats"))
      .filter((name) => /^session-.*\.jsonl?$/.test(name))
      .map((name) => ({ agent: "gemini-cli", file: join(store, project, "chats", name) })),
  );
}

/** Codex keeps all projects together, and Claude Code gives `a/b` and `a-b` one folder, so the file itself must say. */
function belongsTo({ agent, file }: Transcript, folder: string): boolean {
  if (agent === "gemini-cli") return true;
  const head = headOf(file);
  const stated = /"cwd":\s*("(?:[^"\\]|\\.)*")/.exec(head)?.[1];
  const cwd: string | undefined = stated && JSON.parse(stated);
  if (agent === "codex") return cwd !== undefined && isSameFolder(cwd, folder);
  const slug = (path: string) => path.replace(/[^a-zA-Z0-9]/g, "-");
  const hasMessages = head.includes('"message"') || statSync(file).size > HEAD_BYTES;
  return hasMessages && !(cwd && slug(cwd) === slug(folder) && !isSameFolder(cwd, folder));
}

function isSameFolder(path: string, folder: string): boolean {
  return (existsSync(path) ? realpathSync(path) : resolve(path)) === folder;
}

function headOf(file: string): string {
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.alloc(HEAD_BYTES);
    return buffer.toString("utf8", 0, readSync(descriptor, buffer));
  } finally {
    closeSync(descriptor);
  }
}
