import { stripControls } from "@faultpath/trace";

const REPEAT_AFTER_MS = 10_000;

/** Writes errors to stderr. An outage fails every request in the same way, so repeats are held back. */
export function createErrorLog(): (error: Error) => void {
  const recent = new Set<string>();
  return (error) => {
    if (recent.has(error.message)) return;
    recent.add(error.message);
    setTimeout(() => recent.delete(error.message), REPEAT_AFTER_MS).unref();
    // An error with a code is an expected one, and its stack would tell nothing.
    const text = "code" in error ? error.message : (error.stack ?? error.message);
    console.error(`${new Date().toISOString()} faultpath: ${stripControls(text)}`);
  };
}
