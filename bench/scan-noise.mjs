// How often `faultpath scan` flags ordinary changes: the diffs between consecutive patch releases of well-known packages.
// Usage: node bench/scan-noise.mjs [--verbose]. Needs the built CLI, and the npm registry for diffs not yet cached.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Each package with runs of consecutive releases. Rules may be tuned on the first set, and never on the second. */
const RELEASES = {
  tuning: {
    axios: "1.7.2 1.7.3 1.7.4 1.7.5",
    express: "4.18.0 4.18.1 4.18.2 4.18.3",
    ws: "8.2.0 8.2.1 8.2.2 8.2.3",
    fastify: "4.26.0 4.26.1 4.26.2",
    undici: "6.19.2 6.19.3 6.19.4 6.19.5",
    dotenv: "16.4.1 16.4.2 16.4.3 16.4.4",
    "socket.io": "4.7.2 4.7.3 4.7.4 4.7.5",
    pg: "8.11.1 8.11.2 8.11.3 8.11.4",
    semver: "7.5.1 7.5.2 7.5.3 7.5.4",
    mongoose: "8.4.1 8.4.2 8.4.3 8.4.4",
  },
  "held out": {
    koa: "2.15.0 2.15.1 2.15.2 2.15.3",
    ioredis: "5.2.1 5.2.2 5.2.3 5.2.4",
    "node-fetch": "2.6.8 2.6.9 2.6.10 2.6.11",
    postcss: "8.4.35 8.4.36 8.4.37 8.4.38",
    nodemailer: "6.9.10 6.9.11 6.9.12 6.9.13",
    chokidar: "3.5.0 3.5.1 3.5.2 3.5.3",
    mysql2: "3.9.3 3.9.4 3.9.5 3.9.6",
    ajv: "6.12.3 6.12.4 6.12.5 6.12.6",
    "webpack-dev-server": "5.0.1 5.0.2 5.0.3 5.0.4",
    pino: "8.16.0 8.16.1 8.16.2",
    debug: "4.3.4 4.3.5 4.3.6 4.3.7",
  },
};

/** What a scanner that greps for the patterns' keywords would look for. */
const KEYWORDS = /^\+.*(?:observer|subscribe|listener|fallback|retry|default|config|override|timeout|handler)/im;

const root = fileURLToPath(new URL("..", import.meta.url));
const cache = join(root, "node_modules", ".cache", "scan-noise");
const verbose = process.argv.includes("--verbose");

function diffFile(name, from, to) {
  const file = join(cache, `${name}-${from}-${to}.diff`);
  if (!existsSync(file)) {
    const args = ["diff", `--diff=${name}@${from}`, `--diff=${name}@${to}`];
    // On Windows npm is a batch file, which only a shell can start.
    const options = { cwd: cache, maxBuffer: 2 ** 29, shell: process.platform === "win32" };
    writeFileSync(file, execFileSync("npm", args, options));
  }
  return file;
}

function scan(file) {
  const args = [join(root, "apps", "cli", "dist", "main.js"), "scan", "--diff", file, "--json"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: cache, encoding: "utf8" });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout).flagged;
}

mkdirSync(cache, { recursive: true });
for (const [set, packages] of Object.entries(RELEASES)) {
  const count = { pairs: 0, flagged: 0, grepped: 0 };
  for (const [name, list] of Object.entries(packages)) {
    const versions = list.split(" ");
    for (const [at, to] of versions.slice(1).entries()) {
      const file = diffFile(name, versions[at], to);
      const findings = scan(file);
      count.pairs++;
      if (findings.length > 0) count.flagged++;
      if (KEYWORDS.test(readFileSync(file, "utf8"))) count.grepped++;
      for (const { id, file, line, excerpt } of verbose ? findings : []) {
        console.log(`  ${name}@${to} ${id} ${file}:${line} ${excerpt.slice(0, 80)}`);
      }
    }
  }
  const share = (part) => `${part} (${Math.round((100 * part) / count.pairs)}%)`;
  console.log(
    `${set}: of ${count.pairs} changes, scan flags ${share(count.flagged)}, keywords ${share(count.grepped)}`,
  );
  if (count.flagged > count.pairs / 5) process.exitCode = 1;
}
