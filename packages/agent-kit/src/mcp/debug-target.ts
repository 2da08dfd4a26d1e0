import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Location, parseLocation } from "@faultpath/debugger";
import { z } from "zod";
import type { Folders } from "./folders";
import { text } from "./tool";

export const command = z
  .array(z.string())
  .min(1)
  .describe(
    'One word per item, read by no shell: ["app.js", "--flag"], ["node", "dist/app.js"] or ["python", "-m", "pytest"]',
  );
export const cwd = text.optional().describe("Where the program runs. The default is the project's folder");
export const place = text.describe("FILE:LINE, FUNCTION, CLASS.METHOD or FILE:FUNCTION");
export const frame = z.object({ function: z.string(), file: z.string(), line: z.number() });
export const values = z.record(z.string(), z.string());

/** Checks that the folder, and each file on the command line but the interpreter, may be used. Gives the folder. */
export function checkTarget(folders: Folders, words: string[], folder = "."): string {
  const cwd = folders.resolve(folder);
  const [first = "", ...rest] = words;
  const isInterpreter = /(^|[\\/])(node|nodejs|python[\d.]*|java)(\.exe)?$/i.test(first);
  for (const word of isInterpreter ? rest : words) {
    const path = resolve(cwd, word);
    if (existsSync(path) || /\.([cm]?[jt]sx?|py)$/.test(word)) folders.resolve(path);
  }
  return cwd;
}

export function checkPlace(folders: Folders, cwd: string, written: string): Location {
  const location = parseLocation(written);
  if (location.file) folders.resolve(resolve(cwd, location.file));
  return location;
}
