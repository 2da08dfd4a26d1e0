import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Where memory is kept: with the project, or with the user for all of their projects. */
export type Scope = "project" | "user";

export interface Location {
  /** The project's folder. The default is `DEBUGGER_ROOT`, or else the working folder. */
  root?: string;
  /** The user's own folder. The default is `FAULTPATH_HOME`, or else `.faultpath` in the home folder. */
  userFolder?: string;
}

type Shelf = "patterns" | "catalogs" | "rules" | "sessions";

export const rootOf = ({ root }: Location): string => resolve(root || process.env.DEBUGGER_ROOT || ".");

export function folderOf(shelf: Shelf, scope: Scope, location: Location): string {
  if (scope === "project") return join(rootOf(location), ".faultpath", "bank", shelf);
  return resolve(location.userFolder || process.env.FAULTPATH_HOME || join(homedir(), ".faultpath"), "bank", shelf);
}

/** The project's folder, then the user's. For someone who works in their home folder, these are one. */
export function foldersOf(shelf: Shelf, location: Location): { scope: Scope; folder: string }[] {
  const project = { scope: "project", folder: folderOf(shelf, "project", location) } as const;
  const user = { scope: "user", folder: folderOf(shelf, "user", location) } as const;
  return project.folder === user.folder ? [project] : [project, user];
}
