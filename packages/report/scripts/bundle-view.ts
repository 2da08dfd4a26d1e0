// Compiles the web view to two strings, so that a page is one file and the library reads none.
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

async function bundle(entry: string) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    tsconfig: "src/view/tsconfig.json",
    bundle: true,
    minify: true,
    target: ["chrome120", "firefox121", "safari17"],
    write: false,
  });
  // The minifier leaves control characters raw in strings, and an HTML parser may alter those, which breaks the hash.
  const escaped = (control: string) => `\\x${control.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const text = outputFiles.map((file) => file.text.replace(/[^\P{Cc}\n]/gu, escaped)).join("");
  if (/<!--|<\/(script|style)/i.test(text)) throw new Error(`${entry} would end its own element in the page`);
  return { text, hash: `sha256-${createHash("sha256").update(text).digest("base64")}` };
}

const [script, style] = await Promise.all([bundle("src/view/main.tsx"), bundle("src/view/styles/main.css")]);
mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/view.ts",
  `export const script = ${JSON.stringify(script)};\nexport const style = ${JSON.stringify(style)};\n`,
);
