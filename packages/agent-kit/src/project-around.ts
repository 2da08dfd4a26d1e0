import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The folder and those above it, nearest first. */
export function foldersUp(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

/** The nearest folder with a policy or a repository, since an agent may have moved into a subfolder. */
export function projectAround(folder: string): string {
  const isProject = (each: string) => ["faultpath.policy.yaml", ".git"].some((name) => existsSync(join(each, name)));
  return foldersUp(folder).find(isProject) ?? folder;
}
