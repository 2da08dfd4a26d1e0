// Compiles failures/*.yaml to a module, so that start-up parses no YAML and needs no file system.
import { mkdirSync, writeFileSync } from "node:fs";
import { assembleAtlas } from "../src/pack/assemble-atlas";
import { AtlasError } from "../src/pack/atlas-error";
import { readPack } from "../src/pack/read-pack";

try {
  const atlas = assembleAtlas({ failures: [], edges: [], exclusive_groups: [] }, [readPack(".")]);
  if (atlas.patterns) throw new Error('Built-in rules cannot use "matches": its engine is loaded only with packs.');
  const json = JSON.stringify({ ...atlas, failures: atlas.failures.map(({ examples: _, ...failure }) => failure) });
  mkdirSync("src/generated", { recursive: true });
  writeFileSync(
    "src/generated/built-in.ts",
    `import type { Atlas } from "../atlas";

/** The failures that faultpath knows without any pack. */
export const builtInAtlas: Atlas = /* @__PURE__ */ JSON.parse(${JSON.stringify(json)});
`,
  );
} catch (error) {
  console.error(error instanceof AtlasError ? error.message : error);
  process.exit(1);
}
