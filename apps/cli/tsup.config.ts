import { defineConfig } from "tsup";

// The command bundles the libraries from their source. Only its `dependencies` stay outside.
export default defineConfig({
  entry: ["src/main.ts"],
  format: "esm",
  target: "node20",
  tsconfig: "../../tsconfig.json",
  removeNodeProtocol: false,
  clean: true,
  // Bundled CommonJS dependencies call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module";const require = __createRequire(import.meta.url);',
  },
});
