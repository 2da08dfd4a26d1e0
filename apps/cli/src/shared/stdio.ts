// Node takes several milliseconds to set up process.stdout and process.stderr, which a short command can do without.
import { fstatSync, writeSync } from "node:fs";

/** This much fits in any pipe, so writing it does not wait for the reader. */
let directBytes = 16 * 1024;
let stream: NodeJS.WriteStream | undefined;

export function terminalAt(name: "stdout" | "stderr"): NodeJS.WriteStream | undefined {
  const mayBeOne = process.platform === "win32" || fstatSync(name === "stdout" ? 1 : 2).isCharacterDevice();
  return mayBeOne && process[name].isTTY ? process[name] : undefined;
}

export const stdoutTerminal = terminalAt("stdout");

/** process.stdout. A reader that has seen enough, such as `head`, closes the pipe, and that is no error. */
export function stdoutStream(): NodeJS.WriteStream {
  stream ??= process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit();
  });
  return stream;
}

/** Resolves when the reader has room for more, so that output does not pile up in memory. */
export async function writeOut(text: string): Promise<void> {
  const rest = stream || stdoutTerminal ? text : writeDirectly(Buffer.from(text));
  if (rest.length === 0 || stdoutStream().write(rest)) return;
  await new Promise((resume) => stdoutStream().once("drain", resume));
}

/** Returns what is left for the stream, which also deals with any error. */
function writeDirectly(bytes: Buffer): Buffer {
  directBytes -= bytes.length;
  try {
    return directBytes < 0 ? bytes : bytes.subarray(writeSync(1, bytes));
  } catch {
    return bytes;
  }
}
