// `faultpath scan` on large diffs: time against Node reading the same file and splitting it into lines.
// Usage: node bench/scan.mjs. Needs the built CLI.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const SIZE = 50 * 2 ** 20;

const newFile = (name, text) => `--- /dev/null\n+++ b/${name}\n@@ -0,0 +1 @@\n+${text.replaceAll("\n", "\n+")}\n`;
const fill = (text) => text.repeat(Math.ceil(SIZE / text.length));

const sources = readdirSync(join(root, "packages", "formats", "src"), { recursive: true })
  .filter((name) => name.endsWith(".ts") && !name.endsWith(".test.ts"))
  .map((name, at) => newFile(`src/${at}.ts`, readFileSync(join(root, "packages", "formats", "src", name), "utf8")));

const DIFFS = {
  "ordinary source files": () => fill(sources.join("")),
  "one file of short lines": () => newFile("a.js", fill("const value = compute(input, 42);\n")),
  "one line": () => newFile("a.js", fill("a();")),
  "lines that nearly match": () => newFile("a.js", fill(`${"x = config.a; re.search(".repeat(40)}\n`)),
  "a finding on every line": () => newFile("a.js", fill(`bus.subscribe(topic, handler); ${"step(); ".repeat(20)}\n`)),
};

function seconds(args, cwd) {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  if (status !== 0 && status !== 1) throw new Error(String(stderr));
  return (performance.now() - start) / 1000;
}

const folder = mkdtempSync(join(tmpdir(), "faultpath-bench-"));
try {
  for (const [name, make] of Object.entries(DIFFS)) {
    writeFileSync(join(folder, "big.diff"), make());
    const baseline = seconds(["-e", 'fs.readFileSync("big.diff", "utf8").split(/\\r?\\n/)'], folder);
    const scan = seconds([join(root, "apps", "cli", "dist", "main.js"), "scan", "--diff", "big.diff"], folder);
    console.log(`50 MB, ${name}: ${scan.toFixed(1)} s, ${(scan / baseline).toFixed(1)}x reading it`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
