// Checks knowledge/ against its schemas and compiles it into src/generated/, so that the library reads no files.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { parseYaml } from "../src/knowledge/parse-yaml";
import { patternSchema } from "../src/knowledge/pattern-schema";
import {
  compositionSchema,
  postmortemSchema,
  scenarioSchema,
  tierSchema,
  vocabularySchema,
} from "../src/knowledge/schemas";
import { newTrajectorySchema } from "../src/memory/trajectory-schema";

const knowledge = fileURLToPath(new URL("../knowledge", import.meta.url));
const generated = fileURLToPath(new URL("../src/generated", import.meta.url));

function read<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  try {
    return parseYaml(readFileSync(join(knowledge, file), "utf8"), schema);
  } catch (cause) {
    throw new Error(`knowledge/${file} is invalid`, { cause });
  }
}

const namesIn = (folder: string) => readdirSync(join(knowledge, folder)).sort();
const readAll = <Schema extends z.ZodType>(folder: string, schema: Schema) =>
  namesIn(folder).map((name) => read(join(folder, name), schema));

/** The text of every file under a folder, by its path there. */
function filesIn(folder: string): Record<string, string> {
  const base = join(knowledge, folder);
  const files = readdirSync(base, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(base, join(entry.parentPath, entry.name)).split(sep).join("/"));
  return Object.fromEntries(files.sort().map((file) => [file, readFileSync(join(base, file), "utf8")]));
}

const scenarios = readAll("scenarios", scenarioSchema).map((scenario) => ({
  ...scenario,
  files: { ...filesIn(join("programs", scenario.id)), ...filesIn(join("programs", "common")) },
}));

const starterEntry = newTrajectorySchema.omit({ domain: true }).required({ title: true }).extend({ name: z.string() });
const starterCatalog = namesIn("catalogs").flatMap((file) => {
  const domain = file.replace(".yaml", "");
  return read(join("catalogs", file), z.array(starterEntry)).map(({ name, ...entry }) => {
    return { id: `${domain}/${name}`, domain, ...entry, scope: "example" };
  });
});

function emit(name: string, type: string, from: string, data: unknown): void {
  const imports = from && `import type { ${/[A-Z]\w+/.exec(type)} } from "../${from}";\n`;
  writeFileSync(join(generated, `${name}.ts`), `${imports}export const ${name}: ${type} = ${JSON.stringify(data)};\n`);
}

mkdirSync(generated, { recursive: true });
emit("patterns", "readonly Pattern[]", "knowledge/pattern-schema", readAll("patterns", patternSchema));
emit("compositions", "readonly Composition[]", "knowledge/schemas", readAll("compositions", compositionSchema));
emit("tiers", "readonly Tier[]", "knowledge/schemas", read("tiers.yaml", z.array(tierSchema)));
emit("vocabulary", "Vocabulary", "knowledge/schemas", read("vocabulary.yaml", vocabularySchema));
emit("noMatch", "readonly string[]", "", read("no-match.yaml", z.array(z.string())));
emit("scenarios", "readonly Scenario[]", "knowledge/schemas", scenarios);
emit("postmortems", "readonly Postmortem[]", "knowledge/schemas", readAll("postmortems", postmortemSchema));
emit("starterCatalog", "readonly Trajectory[]", "memory/trajectory-schema", starterCatalog);
emit("guides", "Record<string, string>", "", filesIn("guides"));
