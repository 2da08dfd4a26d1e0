import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { workspaces } from "../workspaces";

/** Packs each package once, as a release would, and tells the checks where the tarballs are. */
export default function pack(project) {
  const { root } = project.config;
  const out = realpathSync(mkdtempSync(join(tmpdir(), "faultpath-tarballs-")));
  const pnpm = join(root, "node_modules", "pnpm", "bin", "pnpm.cjs");
  const tarballs = {};
  for (const { folder, manifest } of workspaces) {
    tarballs[manifest.name] = join(out, `${manifest.name.replace("@", "").replace("/", "-")}.tgz`);
    execFileSync(process.execPath, [pnpm, "pack", "--out", tarballs[manifest.name]], { cwd: folder, encoding: "utf8" });
  }
  project.provide("tarballs", tarballs);
  return () => rmSync(out, { recursive: true, force: true });
}
