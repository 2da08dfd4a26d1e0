import { StoreError } from "@faultpath/store";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** A refusal, in words for the sender. */
export class HttpError extends Error {
  override readonly name = "HttpError";

  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export function tryLater(status: 429 | 503, code: string, reason: string): HttpError {
  return new HttpError(status, code, `${reason} Send the request again shortly.`, { "retry-after": "1" });
}

export function toHttpError(error: Error): HttpError {
  if (error instanceof HttpError) return error;
  // The cause names the database, which is for the log.
  if (error instanceof StoreError) return tryLater(503, error.code, "The database is unavailable.");
  if (error instanceof HTTPException) return new HttpError(error.status, "FAULTPATH_BAD_REQUEST", error.message);
  if ("code" in error && String(error.code).startsWith("FAULTPATH_")) {
    return new HttpError(error.code === "FAULTPATH_LIMIT" ? 413 : 400, String(error.code), error.message);
  }
  return new HttpError(500, "FAULTPATH_INTERNAL", "An internal error occurred. The server's log has the details.");
}
