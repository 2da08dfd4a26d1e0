import type { Failure } from "../live/failure";

/** What the model is told of a call that failed. */
export function failureText({ errorType, message, outcomeUnknown, retryable }: Failure): string {
  const advice = outcomeUnknown
    ? " It may have taken effect: check before calling it again."
    : retryable
      ? " Trying again may help."
      : "";
  return `Error (${errorType}): ${message}${advice}`;
}
