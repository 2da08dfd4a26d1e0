// What replay costs beside diagnosis, on the corpus, in CPU time of the whole process. Build the CLI first.
// Usage: node bench/replay.mjs [ROUNDS]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../apps/cli/dist/main.js", import.meta.url));
const corpus = fileURLToPath(new URL("../../shared/corpus/", import.meta.url));
const files = readdirSync(corpus)
  .filter((name) => name.endsWith(".jsonl.gz"))
  .map((name) => join(corpus, name));
const rounds = Number(process.argv[2] ?? 3);
const cwd = mkdtempSync(join(tmpdir(), "faultpath-bench-"));

const HEAVY = "argument_check error_results duplicate_writes answer_check final_reply trimming history_repair retries";
writeFileSync(
  join(cwd, "cpu.cjs"),
  "process.on('exit', () => require('fs').writeSync(3, JSON.stringify(process.cpuUsage())));",
);
writeFileSync(join(cwd, "limit.yaml"), "limits: { max_repeat_calls: 2 }");
writeFileSync(
  join(cwd, "many.yaml"),
  `guards: { ${HEAVY.split(" ")
    .map((guard) => `${guard}: enforced`)
    .join(", ")} }`,
);

function cpuMs(...args) {
  const times = Array.from({ length: rounds }, () => {
    const options = { cwd, stdio: ["ignore", "ignore", "inherit", "pipe"] };
    const { status, output } = spawnSync(
      process.execPath,
      ["--require", "./cpu.cjs", cli, ...args, "--json", ...files],
      options,
    );
    if (status !== 0) throw new Error(`${args[0]} exited with ${status}`);
    const { user, system } = JSON.parse(output[3]);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

try {
  const baseline = cpuMs("diagnose");
  for (const [what, policy] of [
    ["a tighter limit", "limit.yaml"],
    ["eight more guards", "many.yaml"],
  ]) {
    const time = cpuMs("replay", "--policy", policy);
    console.log(
      `replay with ${what}: ${(time / baseline).toFixed(2)} times diagnose (${time.toFixed(0)} / ${baseline.toFixed(0)} ms), target 2`,
    );
  }
} finally {
  rmSync(cwd, { recursive: true });
}
