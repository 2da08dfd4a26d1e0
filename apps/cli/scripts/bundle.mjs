// Builds dist/main.js, and beside it the program with the libraries from their source. Only `dependencies` stay outside.
// It is CommonJS, because Node 20 can keep compiled code only for scripts. tsup cannot split that without slowing it.
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "rolldown";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const options = { platform: "node", tsconfig: "../../tsconfig.json", external: Object.keys(dependencies) };

/** A file that still holds `import()` has to go through Node's loader, and so without the cache. */
const requireBuiltIns = {
  name: "require-built-ins",
  renderChunk: (code) => code.replace(/\bimport\(("node:[\w/]+")\)/g, "Promise.resolve(require($1))"),
};

/** Takes out of a library something that it does on loading, which costs milliseconds and is of no use here. */
function without(id, text, standIn) {
  function handler(code, file) {
    if (!code.includes(text)) throw new Error(`${file} no longer holds ${text}.`);
    return code.replace(text, standIn);
  }
  return { name: `without ${text}`, transform: { filter: { id }, handler } };
}

const plugins = [
  requireBuiltIns,
  // No command is a program of its own.
  without(/commander.lib.command\.js$/, "require('node:child_process')", "{}"),
  // Whether to use colour is decided in src/shared/output.ts.
  without(/picocolors\.js$/, "(p.stdout || {}).isTTY", "false"),
];

// Each group takes a module with all that it imports, less the groups before it. Without them, `diagnose` loads forty files.
const groups = [
  { name: "start", test: /cli.src.(program|report-error|shared.stdio)\.ts$/ },
  { name: "trace", test: /packages.trace.src/ },
  { name: "hook", test: /cli.src.commands.hook.run\.ts$/ },
  { name: "project", test: /packages.pipeline.src.project\.ts$/ },
  { name: "diagnose", test: /cli.src.commands.diagnose.run\.ts$/ },
];

rmSync("dist", { recursive: true, force: true });

const { output } = await build({
  ...options,
  // The `main` of jsonc-parser is UMD, whose imports a bundler cannot follow.
  resolve: { mainFields: ["module", "main"] },
  input: { program: "src/run-program.ts" },
  transform: { target: "node20" },
  plugins,
  checks: { ineffectiveChunkOptimization: false, ineffectiveDynamicImport: false },
  output: {
    dir: "dist/program",
    format: "cjs",
    strict: true,
    // Compiled code is filed under its source's name, so the name must change with the content.
    entryFileNames: "[name]-[hash].js",
    codeSplitting: { groups },
    comments: false,
    // Names stay, for stack traces. ASCII is read several times as fast as UTF-8.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: true, asciiOnly: true } },
  },
});

await build({
  ...options,
  input: "src/main.ts",
  transform: { target: "node20", define: { PROGRAM_FILE: JSON.stringify(output[0].fileName) } },
  output: { file: "dist/main.js", format: "cjs", strict: true },
});

chmodSync("dist/main.js", 0o755);
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
