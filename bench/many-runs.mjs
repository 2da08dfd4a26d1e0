// Peak memory of `diagnose` on many runs, as a ratio within one run. Build first: pnpm --filter faultpath build
// Usage: node bench/many-runs.mjs [RUNS]    (the larger input has ten times as many)
// Every run fails with a signature of its own, which is the worst case for grouping.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const cli = fileURLToPath(new URL("../apps/cli/dist/main.js", import.meta.url));
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
const runs = Number(process.argv[2] ?? 3000);
const folder = mkdtempSync(join(tmpdir(), "faultpath-bench-"));

function write(count) {
  const file = join(folder, `${count}.jsonl`);
  for (let run = 0; run < count; run++) {
    const turns = [1, 2, 3, 4].flatMap((id) => [
      { role: "assistant", tool_calls: [{ id: `c${id}`, function: { name: `search_${run}`, arguments: "{}" } }] },
      { role: "tool", tool_call_id: `c${id}`, content: "No flights match. ".repeat(120) },
    ]);
    appendFileSync(file, `${JSON.stringify({ id: run, messages: [{ role: "user", content: "Go." }, ...turns] })}\n`);
  }
  return file;
}

function peakMb(args) {
  const options = { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] };
  const { status, stderr } = spawnSync(process.execPath, ["--import", PRINT_PEAK, cli, "diagnose", ...args], options);
  if (status !== 0) throw new Error(stderr);
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

try {
  const files = [write(runs), write(10 * runs)];
  const outputs = { grouped: [], "--json": ["--json"], "--html": ["--html", join(folder, "report.html")] };
  for (const [name, flags] of Object.entries(outputs)) {
    const [small, large] = files.map((file) => peakMb([file, ...flags]));
    console.log(
      `${name.padEnd(8)} ${(large / small).toFixed(2)} times  (${large.toFixed(0)} / ${small.toFixed(0)} MB)`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
