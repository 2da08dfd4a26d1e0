import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { faultpath, tempFolder } from "#testing/cli";
import { repo } from "#testing/needs";

describe("init", () => {
  it("writes nothing on a dry run", () => {
    const cwd = tempFolder();
    const { changes } = JSON.parse(faultpath(["init", "--agent", "codex", "--dry-run", "--json"], { cwd }).stdout);
    expect(changes).toContainEqual(expect.objectContaining({ path: "AGENTS.md", action: "create" }));
    expect(readdirSync(cwd)).toEqual([]);
  });

  it("names a settings file that it cannot parse, and does the rest", () => {
    const cwd = tempFolder({ ".claude/settings.json": "{ oops" });
    const { status, stdout, stderr } = faultpath(["init", "--agent", "claude-code"], { cwd });
    expect([status, readFileSync(join(cwd, ".claude", "settings.json"), "utf8")]).toEqual([2, "{ oops"]);
    expect(stderr).toContain(".claude/settings.json was left alone: it is not valid JSON (line 1");
    expect(stdout).toMatch(/created +CLAUDE.md/);
  });
});

describe("hook", () => {
  it("answers on stdout, from the state in the project", () => {
    const state = readFileSync(repo("fixtures", "stored", "hook-state", "v1", "session.json"));
    const cwd = tempFolder({ ".git/HEAD": "", "src/a.ts": "", ".faultpath/hooks/s.json": state });
    const input = JSON.stringify({
      session_id: "s",
      cwd: join(cwd, "src"),
      hook_event_name: "PreToolUse",
      tool_name: "Write",
    });
    const { status, stdout } = faultpath(["hook"], { input, env: { CLAUDE_PROJECT_DIR: "" } });
    expect([status, JSON.parse(stdout).hookSpecificOutput.permissionDecision]).toEqual([0, "deny"]);
  });

  it("exits 0 on bad input and bad usage", () => {
    const result = faultpath(["hook", "extra", "--from-a-later-version", "--agent"], { input: "{" });
    expect(result).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("The call goes ahead") });
  });
});

describe("diagnose --last", () => {
  it("diagnoses this folder's newest transcript", () => {
    const cwd = tempFolder();
    const record = (type, uuid, parentUuid, content) =>
      JSON.stringify({
        type,
        uuid,
        parentUuid,
        cwd,
        sessionId: "s1",
        timestamp: "2026-01-01T00:00:00Z",
        message: { role: type, content },
      });
    const transcript = [
      record("user", "1", null, "Hello"),
      record("assistant", "2", "1", [{ type: "text", text: "Hi." }]),
    ].join("\n");
    const home = tempFolder({ [`.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, "-")}/s1.jsonl`]: transcript });
    const env = { HOME: home, CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", GEMINI_CLI_HOME: "" };
    expect(JSON.parse(faultpath(["diagnose", "--last", "--json"], { cwd, env }).stdout).run).toMatchObject({
      format: "claude-code",
      steps: 2,
    });
    expect(faultpath(["diagnose", "--last"], { cwd: home, env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no coding agent"),
    });
  });
});

describe("debug", () => {
  it("takes commands from stdin", () => {
    const input = "break greet hit 2 if call.id\nbreak nope\nc\nprint call.caller\nc\n";
    expect(faultpath(["debug", "-i", "greeter.mjs"], { cwd: repo("fixtures", "programs"), input }).stdout).toMatch(
      /^Breakpoint 1 at greeter.mjs:7\nno function is named nope.*\nbreakpoint: greet \(greeter.mjs:7\)\n {2}call.caller = "Ada"\n.*exited with code 0/s,
    );
  });

  it.for([[[]], [["--json"]]])("shows neither secrets nor control characters from the program %j", ([flags]) => {
    const key = `sk-${"a1B2".repeat(12)}`;
    const cwd = tempFolder({
      "a.cjs": `function go(key) {\n  throw new Error("\\x1b[2Jboom");\n}\ngo(process.env.KEY);`,
    });
    const { stdout } = faultpath(["debug", ...flags, "a.cjs"], { cwd, env: { KEY: key } });
    expect(stdout).toContain("boom");
    expect([stdout.includes(key), stdout.includes("\x1b")]).toEqual([false, false]);
  });

  it.for([
    [[], "Name the program"],
    [["missing.js"], "missing.js does not exist"],
    [["--pattern", "P99", "a.js"], "there is no pattern P99"],
    [["--mode", "confirm", "a.js"], "there is no pattern to confirm"],
  ])("refuses %j", ([args, message]) => {
    expect(faultpath(["debug", ...args], { cwd: tempFolder() })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
