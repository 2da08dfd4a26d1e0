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
    legalComments: "none",
    target: ["chrome120", "firefox121", "safari17"],
    write: false,
  });
  const text = outputFiles.map((file) => file.text).join("");
  if (/<!--|<\/(script|style)/i.test(text)) throw new Error(`${entry} would end its own element in the page`);
  return { text, hash: `sha256-${createHash("sha256").update(text).digest("base64")}` };
}

const [script, style] = await Promise.all([bundle("src/view/main.tsx"), bundle("src/view/styles/main.css")]);
mkdirSync("src/generated", { recursive: true });
writeFileSync(
  "src/generated/view.ts",
  `export const script = ${JSON.stringify(script)};\nexport const style = ${JSON.stringify(style)};\n`,
);
