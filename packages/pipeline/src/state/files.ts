import { chmod, mkdir, open, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { StateError } from "./state-error";

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

export function fileSystemError(action: string, file: string, error: unknown): StateError {
  const remedy = ["ENOSPC", "EDQUOT"].includes(codeOf(error) ?? "")
    ? "Free some space"
    : "Check the path and its permissions";
  const message = `Cannot ${action} ${file} (${codeOf(error) ?? String(error)}). ${remedy}, then run the command again.`;
  return new StateError("FAULTPATH_FILE_SYSTEM", message);
}

/** A file's text, which encodes back to the same bytes, or null if there is no such file. */
export async function readText(file: string): Promise<string | null> {
  let bytes: Buffer;
  try {
    bytes = await readFile(file);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return null;
    throw fileSystemError("read", file, error);
  }
  const text = bytes.toString("utf8");
  if (bytes.equals(Buffer.from(text))) return text;
  throw new StateError("FAULTPATH_DAMAGED_STATE", `${file} is not valid UTF-8. Save it as UTF-8, or restore it.`);
}

/**
 * Replaces a file in one step, or removes it if `text` is null. Only the holder of the lock may call this.
 * write-file-atomic is of no use here: after a short write, as on a full disk, it renames the truncated file into place.
 */
export async function writeText(file: string, text: string | null): Promise<void> {
  const { target, temporary } = await namesFor(file);
  try {
    if (text === null) return await rm(file, { force: true });
    await mkdir(dirname(target), { recursive: true });
    const existing = await stat(target).catch(() => undefined);
    await rm(temporary, { force: true });
    await writeFile(temporary, text, { flush: true, flag: "wx", mode: existing?.mode });
    if (existing) await chmod(temporary, existing.mode);
    await rename(temporary, target);
    await flushFolder(dirname(target));
  } catch (error) {
    await discardPartialWrite(file);
    throw fileSystemError("write", file, error);
  }
}

export async function discardPartialWrite(file: string): Promise<void> {
  await rm((await namesFor(file)).temporary, { force: true }).catch(() => {});
}

/** A symbolic link stays a link: its target is what gets replaced. */
async function namesFor(file: string) {
  const target = await realpath(file).catch(() => file);
  return { target, temporary: `${target}.faultpath-partial` };
}

/** Keeps the order of renames through a power cut, where the system allows it. Windows does not. */
async function flushFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close();
}
