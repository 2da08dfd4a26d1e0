// What `faultpath hook` adds to a tool call, against Node's bare start-up. Usage: node bench/hook.mjs [rounds]
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const rounds = Number(process.argv[2] ?? 30);
const cli = fileURLToPath(new URL("../apps/cli/dist/main.js", import.meta.url));
const root = mkdtempSync(join(tmpdir(), "faultpath-bench-"));
// With NODE_EXTRA_CA_CERTS, Node reads certificates as it starts, which would flatter the ratios.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, DEBUGGER_ROOT: root, FAULTPATH_HOME: join(root, "home") };

const rules = join(root, ".faultpath", "bank", "rules");
mkdirSync(rules, { recursive: true });
for (let n = 0; n < 30; n++) {
  const head = `---\nversion: 1\nname: rule-${n}\ntype: feedback\napplies_to: ["src/area-${n}/**"]\n---`;
  writeFileSync(join(rules, `rule-${n}.md`), `${head}\n\nDo it.\n\n**Why:** It broke.\n\n**How to apply:** Always.\n`);
}
const transcripts = { short: join(root, "short.jsonl"), long: join(root, "long.jsonl") };
const record = `${JSON.stringify({ type: "user", message: { content: "x".repeat(1000) } })}\n`;
writeFileSync(transcripts.short, record);
writeFileSync(transcripts.long, record.repeat(100_000));
writeFileSync(join(root, "app.js"), "function connect() {\n  bus.subscribe(onCall);\n}\n");
execFileSync("git", ["init", "-q"], { cwd: root });
execFileSync("git", ["add", "app.js"], { cwd: root });

const hook = (hook_event_name, tool_name, tool_input, more) => ({
  args: [cli, "hook"],
  input: JSON.stringify({
    session_id: "s",
    cwd: root,
    transcript_path: transcripts.short,
    hook_event_name,
    tool_name,
    tool_input,
    ...more,
  }),
});
const error = `Exit code 1\n${"AssertionError: expected 4 to be 5\n    at add (src/a.ts:3:1)\n".repeat(50)}`;
const cases = {
  "node -e 0": { args: ["-e", "0"] },
  "before a command": hook("PreToolUse", "Bash", { command: "npm test" }),
  "after a failing command": hook("PostToolUseFailure", "Bash", { command: "npm test" }, { error }),
  "the same, 100 MB transcript": hook(
    "PostToolUseFailure",
    "Bash",
    { command: "npm test" },
    { error, transcript_path: transcripts.long },
  ),
  "after an edit, 30 rules": hook("PostToolUse", "Edit", { file_path: "src/area-7/a.ts" }),
  "before a push, with its scan": hook("PreToolUse", "Bash", { command: "git push" }),
};

try {
  // The cases take turns, and the fastest run of each counts, so that other work on the machine tells least.
  const fastest = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, { args, input }] of Object.entries(cases)) {
      const start = performance.now();
      const { status, stderr } = spawnSync(process.execPath, args, { input, env, encoding: "utf8" });
      fastest[name] = Math.min(fastest[name] ?? Infinity, performance.now() - start);
      if (status !== 0 || stderr) throw new Error(`${name}: ${stderr}`);
    }
  }
  for (const [name, ms] of Object.entries(fastest)) {
    console.log(`${name.padEnd(30)} ${ms.toFixed(0).padStart(4)} ms  ${(ms / fastest["node -e 0"]).toFixed(2)}x`);
  }
} finally {
  rmSync(root, { recursive: true });
}
