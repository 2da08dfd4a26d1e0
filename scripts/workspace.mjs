// Installs and builds the workspace with nothing but Node and npm, and only when something changed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(dirname(fileURLToPath(import.meta.url)));
export const cli = join(root, "apps", "cli", "dist", "main.js");

const modules = join(root, "node_modules");
const stamps = join(modules, ".cache", "faultpath");
const NOT_SOURCE = new Set(["node_modules", "dist", "generated", ".turbo", "THIRD-PARTY-NOTICES.txt"]);
const BUILD_INPUTS = [
  "packages",
  "apps",
  "pnpm-lock.yaml",
  "tsconfig.base.json",
  "tsconfig.library.json",
  "tsconfig.json",
  "tsup.library.ts",
];

/**
 * Runs a Node script, and ends this process if it fails. Its output goes to stderr, since stdout is the command's.
 * turbo starts pnpm from each package's folder, so the workspace's own pnpm leads the PATH, by its absolute path.
 */
export function node(script, args, { stdout = process.stderr } = {}) {
  const pathKey = Object.keys(process.env).find((key) => key.toUpperCase() === "PATH") ?? "PATH";
  const env = {
    ...process.env,
    [pathKey]: `${join(modules, ".bin")}${delimiter}${process.env[pathKey]}`,
    TURBO_TELEMETRY_DISABLED: "1",
  };
  const { status } = spawnSync(process.execPath, [script, ...args], {
    cwd: root,
    env,
    stdio: ["ignore", stdout, "inherit"],
  });
  if (status !== 0) process.exit(status ?? 1);
}

function stampOf(paths, hash = createHash("sha1")) {
  for (const path of paths) {
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const names = readdirSync(path).filter((name) => !NOT_SOURCE.has(name));
      stampOf(
        names.map((name) => join(path, name)),
        hash,
      );
    } else hash.update(`${path}:${stats.size}:${stats.mtimeMs}\n`);
  }
  return hash;
}

function whenChanged(name, inputs, output, work) {
  const file = join(stamps, name);
  const stamp = stampOf(inputs.map((input) => join(root, input))).digest("hex");
  if (existsSync(output) && existsSync(file) && readFileSync(file, "utf8") === stamp) return;
  work();
  mkdirSync(stamps, { recursive: true });
  writeFileSync(file, stamp);
}

export function install() {
  whenChanged("install", ["pnpm-lock.yaml"], join(modules, "turbo"), () => {
    const npm = process.env.npm_execpath;
    const args = ["install", "--frozen-lockfile", "--ignore-scripts", "--config.confirmModulesPurge=false"];
    if (!npm) {
      console.error("Run this through npm: `npm start` or `npm test`.");
      process.exit(2);
    }
    console.error("Installing dependencies...");
    const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
    const launcher = process.env.npm_config_user_agent?.startsWith("pnpm")
      ? []
      : ["exec", "--yes", "--", packageManager];
    node(npm, [...launcher, ...args, "--reporter=append-only", "--loglevel=error"]);
  });
}

/** Builds the command alone (`cli`), or every package with its types (`all`). */
export function build(target) {
  whenChanged(`build-${target}`, BUILD_INPUTS, cli, () => {
    console.error("Building...");
    const filter = target === "cli" ? ["--filter=faultpath"] : [];
    node(join(modules, "turbo", "bin", "turbo"), ["run", "build", "--output-logs=errors-only", ...filter]);
  });
}
