import { createHash, randomUUID } from "node:crypto";
import { mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";

/** The file of a run. Any id is safe: none can leave the folder, or meet another where case is ignored. */
export function runFile(folder: string, id: string): string {
  const isPlain = /^[a-z0-9][a-z0-9_-]{0,79}$/.test(id) && !/^(con|prn|aux|nul|com\d|lpt\d)$/.test(id);
  const hashed = () =>
    `${id.replace(/[^\w-]/g, "_").slice(0, 40)}~${createHash("sha256").update(id).digest("hex").slice(0, 16)}`;
  return resolve(folder, `${isPlain ? id : hashed()}.json`);
}

export async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    return await readFile(file, "utf8");
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** Leaves the old text or the new, whole, whenever the process or the machine stops. */
export async function replaceFile(file: string, text: string): Promise<void> {
  const folder = dirname(file);
  const draft = resolve(folder, `.${randomUUID()}.tmp`);
  await mkdir(folder, { recursive: true });
  try {
    await writeFile(draft, text, { flush: true, mode: 0o600 });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
  // Windows cannot sync a folder.
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
