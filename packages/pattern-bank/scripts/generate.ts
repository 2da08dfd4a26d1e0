// Checks knowledge/ against its schemas and compiles it into src/generated/, so that the library reads no files.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { parseYaml } from "../src/knowledge/parse-yaml";
import { patternSchema } from "../src/knowledge/pattern-schema";
import { compositionSchema, tierSchema, vocabularySchema } from "../src/knowledge/schemas";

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
