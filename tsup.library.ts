import { defineConfig } from "tsup";

/** The build of a library: one ESM file with types for each public entry point `src/<name>.ts`. */
export function library(...subpaths: string[]) {
  return defineConfig({
    entry: ["index", ...subpaths].map((name) => `src/${name}.ts`),
    format: "esm",
    target: "es2023",
    tsconfig: "../../tsconfig.library.json",
    removeNodeProtocol: false,
    dts: true,
    clean: true,
  });
}
