import { createHash } from "node:crypto";
import { utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "#testing/cli";
import { findLastTranscript } from "./find-last-transcript";

/** Makes a home folder whose files are the newer the later they are listed. */
function homeWith(files) {
  const HOME = tempFolder(files);
  for (const [index, name] of Object.keys(files).entries()) utimesSync(join(HOME, name), index + 1, index + 1);
  return { HOME };
}

const slug = (path) => path.replace(/[^a-zA-Z0-9]/g, "-");
const claude = (cwd) => JSON.stringify({ type: "user", cwd, message: {} });
const codex = (cwd) => JSON.stringify({ type: "session_meta", payload: { cwd } });

it("takes the newest of this folder's, whichever agent wrote it", () => {
  const cwd = join(tempFolder({ "my-app/a": "" }), "my-app");
  const own = [
    ["claude-code", `.claude/projects/${slug(cwd)}/one.jsonl`, claude(cwd)],
    ["codex", ".codex/sessions/2026/01/02/rollout-a.jsonl", codex(cwd)],
    ["gemini-cli", `.gemini/tmp/${createHash("sha256").update(cwd).digest("hex")}/chats/session-a.json`, "{}"],
    ["gemini-cli", ".gemini/tmp/my-app/chats/session-b.jsonl", "{}"],
  ];
  const newerButNotOurs = {
    ".gemini/tmp/my-app/.project_root": cwd,
    ".codex/sessions/2026/01/03/rollout-b.jsonl": codex(`${cwd}-two`),
    [`.claude/projects/${slug(cwd)}/agent-1.jsonl`]: claude(cwd),
    [`.claude/projects/${slug(cwd)}/summary.jsonl`]: '{"type":"summary"}',
    [`.claude/projects/${slug(cwd)}/same-name.jsonl`]: claude(cwd.replace("my-app", "my_app")),
  };
  for (const [index, [agent, name]] of own.entries()) {
    const env = homeWith({
      ...Object.fromEntries(own.slice(0, index + 1).map((each) => each.slice(1))),
      ...newerButNotOurs,
    });
    expect(findLastTranscript({ cwd, env })).toEqual({ agent, file: join(env.HOME, name) });
  }
});

it("finds the project's from a subfolder, and honours CODEX_HOME", () => {
  const root = tempFolder({ ".git/HEAD": "", "src/a": "" });
  const { HOME } = homeWith({ "elsewhere/sessions/a.jsonl": codex(root) });
  expect(findLastTranscript({ cwd: join(root, "src"), env: { HOME, CODEX_HOME: join(HOME, "elsewhere") } }).agent).toBe(
    "codex",
  );
});

it("says where it looked", () => {
  expect(() => findLastTranscript({ cwd: tempFolder(), env: homeWith({}) })).toThrow(
    /projects.*sessions.*give the transcript's path/,
  );
});
