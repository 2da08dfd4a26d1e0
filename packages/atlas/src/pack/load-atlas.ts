import { realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { isAbsolute, join, relative, resolve } from "node:path";
import type { Atlas } from "../atlas";
import { builtInAtlas } from "../generated/built-in";
import { assembleAtlas } from "./assemble-atlas";
import { AtlasError } from "./atlas-error";
import { readPack } from "./read-pack";
import { readPackCode } from "./read-pack-code";
import { readPythonAtlas } from "./read-python-atlas";

type PackName = string | { name: string; cwd: string };

export interface LoadAtlasOptions {
  /** Folders, or names of installed npm packages. One may bring its own `cwd`. */
  packs?: readonly PackName[];
  /** Where those are looked up. By default, the working folder. */
  cwd?: string;
  /** The packs, among `packs`, whose `facts.mjs` may run; `true` for all. */
  allowCode?: boolean | readonly string[];
  /** An atlas in the layout of the Python llm-failure-atlas, whose definitions override the built-in ones. */
  atlasRoot?: string;
}

/** The built-in atlas with packs added. Throws an `AtlasError` that lists every problem. */
export async function loadAtlas({
  packs = [],
  cwd = ".",
  allowCode,
  atlasRoot,
}: LoadAtlasOptions = {}): Promise<Atlas> {
  const loaded = atlasRoot ? [readPythonAtlas(resolve(cwd, atlasRoot), builtInAtlas)] : [];
  const trusted = allowCode === true ? packs : allowCode || [];
  const trustedFolders = new Set(trusted.map((name) => findPack(name, cwd)));
  for (const folder of new Set(packs.map((name) => findPack(name, cwd)))) {
    const shown = relative(".", folder).startsWith("..") ? folder : relative(".", folder) || ".";
    const pack = readPack(shown);
    pack.facts.push(...(await readPackCode(shown, trustedFolders.has(folder))));
    loaded.push(pack);
  }
  return loaded.length === 0 ? builtInAtlas : assembleAtlas(builtInAtlas, loaded);
}

/** Looks for a package's folder rather than resolving it, since a pack of YAML has no entry point. */
function findPack(pack: PackName, defaultCwd: string): string {
  const { name, cwd } = typeof pack === "string" ? { name: pack, cwd: defaultCwd } : pack;
  const isPath = name.startsWith(".") || isAbsolute(name);
  const moduleFolders = isPath ? [] : (createRequire(resolve(cwd, "index.js")).resolve.paths(name) ?? []);
  const folder = [resolve(cwd, name), ...moduleFolders.map((modules) => join(modules, name))].find((path) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory(),
  );
  if (folder) return realpathSync(folder);
  throw new AtlasError([
    { file: name, message: "is neither a folder nor an installed package; give the pack's folder" },
  ]);
}
