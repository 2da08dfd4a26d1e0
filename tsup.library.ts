import { defineConfig } from "tsup";

/** The build of a library: one ESM file with types for each public entry point `src/<name>.ts`. */
export function library(...subpaths: string[]) {
  return defineConfig({
    entry: ["index", ...subpaths].map((name) => `src/${name}.ts`),
    format: "esm",
    target: "es2023",
    tsconfig: "../../tsconfig.base.json",
    removeNodeProtocol: false,
    // `npm run typecheck` checks the types, once for all packages.
    dts: { compilerOptions: { noCheck: true } },
    clean: true,
  });
}
