import { constants } from "node:os";

/** Turns a signal into an ordinary exit, whose handlers end any program that is being debugged. */
export function exitOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
