import { defineConfig, type Options } from "tsup";

// The command bundles the libraries from their source. Only its `dependencies` stay outside.
const bundle: Options = {
  format: "esm",
  target: "node20",
  tsconfig: "../../tsconfig.json",
  removeNodeProtocol: false,
  minifyWhitespace: true,
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module";const require = __createRequire(import.meta.url);',
  },
};

// `diagnose` has a bundle of its own. Shared with the other commands, its code would be cut into twenty files to load.
export default defineConfig([
  { ...bundle, entry: ["src/main.ts"], bundle: false, banner: {}, clean: ["*.js", "!all/**", "!diagnose/**"] },
  { ...bundle, entry: { main: "src/all/main.ts" }, outDir: "dist/all", clean: true },
  { ...bundle, entry: { main: "src/diagnose/main.ts" }, outDir: "dist/diagnose", clean: true },
]);
