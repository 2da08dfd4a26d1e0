/**
 * `FAULTPATH_STORE_OPEN`: the database cannot be opened, or is not faultpath's. `FAULTPATH_STORE_NEWER`: a newer
 * release wrote it. `FAULTPATH_STORE_UNAVAILABLE`: an operation failed, and is safe to repeat.
 */
export class StoreError extends Error {
  override readonly name = "StoreError";

  constructor(
    readonly code: "FAULTPATH_STORE_OPEN" | "FAULTPATH_STORE_NEWER" | "FAULTPATH_STORE_UNAVAILABLE",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** A refused connection to a host with several addresses has a code and no message. */
export function reasonOf(error: unknown): string {
  return (error instanceof Error && error.message) || codeOf(error) || String(error);
}
