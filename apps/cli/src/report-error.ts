import { CommanderError } from "commander";

/** Bad usage that the argument parser cannot see by itself. */
export class UsageError extends Error {
  readonly code = "FAULTPATH_USAGE";
}

/** Prints what went wrong and returns the exit code. Errors whose `code` starts with FAULTPATH_ are written for users. */
export function reportError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Error && "code" in error && String(error.code).startsWith("FAULTPATH_")) {
    console.error(`faultpath: ${error.message}`);
    return 2;
  }
  console.error("faultpath: an internal error occurred. Please report it, with the text below.");
  console.error(error);
  return 3;
}
