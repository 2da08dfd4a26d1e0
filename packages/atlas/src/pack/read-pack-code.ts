import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { AtlasError } from "./atlas-error";
import type { Pack } from "./pack";

const factList = z.array(
  z.strictObject({
    name: z.string().regex(/^\w+(\.\w+)*$/),
    of: z.enum(["run", "step"]),
    type: z.enum(["boolean", "number", "string", "json"]),
    description: z.string(),
    derive: z.custom<(...args: never[]) => unknown>((value) => typeof value === "function", "expected a function"),
  }),
);

/** Runs a pack's `facts.mjs`, if it has one, and only with the user's consent. */
export async function readPackCode(folder: string, allowed: boolean): Promise<Pack["facts"]> {
  const file = join(folder, "facts.mjs");
  if (!existsSync(file)) return [];
  const refuse = (message: string) => new AtlasError([{ file, message }]);
  if (!allowed) {
    throw refuse(
      "this pack runs JavaScript; if you trust it, name it with --atlas and pass --allow-pack-code (in code: allowCode)",
    );
  }
  const module: { default?: unknown } = await import(pathToFileURL(resolve(file)).href).catch((error: Error) => {
    throw refuse(`could not be loaded: ${error.message}`);
  });
  const facts = factList.safeParse(module.default);
  if (!facts.success) throw refuse(`must export a list of facts by default. ${z.prettifyError(facts.error)}`);
  return facts.data.map((fact) => ({ ...fact, place: { file } }));
}
