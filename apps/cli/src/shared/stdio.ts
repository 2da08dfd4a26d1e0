// Node takes several milliseconds to set up process.stdout and process.stderr, which a short command can do without.
import { fstatSync, writeSync } from "node:fs";

/** This much fits in any pipe, so writing it does not wait for the reader. */
let directBytes = 16 * 1024;
let stream: NodeJS.WriteStream | undefined;
let errorStream: NodeJS.WriteStream | undefined;
let endsWithReader = false;
let hasReader = true;

export function terminalAt(name: "stdout" | "stderr"): NodeJS.WriteStream | undefined {
  const mayBeOne = process.platform === "win32" || fstatSync(name === "stdout" ? 1 : 2).isCharacterDevice();
  return mayBeOne && process[name].isTTY ? process[name] : undefined;
}

export const stdoutTerminal = terminalAt("stdout");

/**
 * For a command that does nothing but print: it ends when its reader, such as `head`, has seen enough. Any other
 * command goes on unheard, for the sake of its files and its exit code.
 */
export function endWithReader(): void {
  endsWithReader = true;
}

/** process.stdout, with its errors handled. */
export function stdoutStream(): NodeJS.WriteStream {
  stream ??= process.stdout.on("error", ({ code }: NodeJS.ErrnoException) => {
    if (code !== "EPIPE" && code !== "ECONNRESET") {
      writeError(`faultpath: the output cannot be written (${code}). Check that there is room where it goes.\n`);
      process.exit(2);
    }
    if (endsWithReader) process.exit();
    hasReader = false;
    // Lets a write that is waiting for room go on.
    process.stdout.emit("drain");
  });
  return stream;
}

/** Resolves when the reader has room for more, so that output does not pile up in memory. */
export async function writeOut(text: string): Promise<void> {
  if (!hasReader) return;
  const rest = stream || stdoutTerminal ? text : writeDirectly(Buffer.from(text));
  if (rest.length === 0 || stdoutStream().write(rest)) return;
  await new Promise((resume) => stdoutStream().once("drain", resume));
}

/** A message that nobody can hear is no reason to stop. */
export function writeError(text: string): void {
  errorStream ??= process.stderr.on("error", () => {});
  errorStream.write(text);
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
