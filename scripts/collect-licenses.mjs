// Writes THIRD-PARTY-NOTICES.txt in the working folder, for all that a bundle of the given entry files takes in.
// With LICENSE in its name, pnpm would take it for the package's own licence and leave that out of the tarball.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./workspace.mjs";

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

const { metafile } = await build({
  entryPoints: process.argv.slice(2),
  external: Object.keys(manifestOf(".").dependencies),
  tsconfig: join(root, "tsconfig.json"),
  jsx: "automatic",
  jsxImportSource: "preact",
  platform: "node",
  format: "esm",
  bundle: true,
  metafile: true,
  outdir: "unwritten",
  write: false,
  logLevel: "error",
});

function noticeOf(folder) {
  const { name, version, license, author } = manifestOf(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (texts.length === 0) {
    // Some packages keep their licence at the end of their README.
    const readme = readdirSync(folder).find((file) => /^readme/i.test(file));
    const section = readme && /^#+ *licen[cs]e\b.*$([\s\S]*)/im.exec(readFileSync(join(folder, readme), "utf8"))?.[1];
    if (!section && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
    texts.push(section?.trim() ?? `By ${author?.name ?? author ?? "its authors"}. It ships no licence text.`);
  }
  return [`${name} ${version}${license ? ` (${license})` : ""}`, ...texts].join("\n\n");
}

const folders = Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
const notices = [...new Set(folders)].map(noticeOf).sort();
writeFileSync(
  "THIRD-PARTY-NOTICES.txt",
  `${["This package bundles the following software.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
);
