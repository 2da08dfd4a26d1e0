import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { AtlasError, type Problem } from "./atlas-error";
import { failureFile } from "./failure-file";
import type { Pack } from "./pack";
import { readYamlFile } from "./yaml-file";

/** Reads a pack's failures: the YAML files in its `failures` folder, or else in the folder itself. */
export function readPack(folder: string): Pack {
  const pack: Pack = { failures: [], edges: [], memberships: [], facts: [], overrides: false };
  forEachFailureFile(folder, (file) => {
    const { value, locate } = readYamlFile(file, failureFile);
    const { version: _, fields, causes, caused_by, exclusive, guesses, ...rest } = value;
    pack.failures.push({ failure: { ...rest, guesses: guesses.map((guess) => ({ ...guess, weight: 0 })) }, locate });
    for (const [index, { id, ...edge }] of causes.entries()) {
      pack.edges.push({ from: value.id, to: id, ...edge, place: locate(["causes", index, "id"]) });
    }
    for (const [index, { id, ...edge }] of caused_by.entries()) {
      pack.edges.push({ from: id, to: value.id, ...edge, place: locate(["caused_by", index, "id"]) });
    }
    if (exclusive) pack.memberships.push({ ...exclusive, id: value.id, place: locate(["exclusive"]) });
    for (const [name, type] of Object.entries(fields)) {
      const description = `A field of ${value.id}.`;
      pack.facts.push({ name, of: "run", type, description, supplied: true, place: locate(["fields", name]) });
    }
  });
  return pack;
}

/** Visits every file even if some are faulty, so that one attempt reports all their problems. */
export function forEachFailureFile(folder: string, visit: (file: string) => void): void {
  const home = existsSync(join(folder, "failures")) ? join(folder, "failures") : folder;
  const names = readdirSync(home).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  if (names.length === 0) {
    throw new AtlasError([{ file: home, message: "holds no YAML file; `faultpath atlas new DIR` starts a pack" }]);
  }
  const problems: Problem[] = [];
  for (const name of names.sort()) {
    try {
      visit(join(home, name));
    } catch (error) {
      if (!(error instanceof AtlasError)) throw error;
      problems.push(...error.problems);
    }
  }
  if (problems.length > 0) throw new AtlasError(problems);
}
