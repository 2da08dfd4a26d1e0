export const ERROR_TYPES = [
  "timeout",
  "connection",
  "rate_limit",
  /** Credit or a long-period allowance is used up, so waiting a moment does not help. */
  "quota",
  /** A 5xx, or an overloaded service. */
  "server",
  /** A missing, wrong or expired credential. */
  "auth",
  /** The caller is known but not allowed, or a captcha or sandbox stands in the way. */
  "permission",
  "context_overflow",
  "invalid_arguments",
  "unknown_tool",
  "not_found",
  /** The other side rejected the request for another reason, or its reply made no sense. */
  "response",
  /** A person or a guard refused the call. */
  "denied",
  "cancelled",
  /** A command or program ran and failed. */
  "execution",
  "unknown",
] as const;

export type ErrorType = (typeof ERROR_TYPES)[number];

export interface StepError {
  type: ErrorType;
  /** The part of the output that tells of the failure. */
  message: string;
  /** An HTTP status. */
  status?: number;
}

const RETRYABLE: ReadonlySet<ErrorType> = new Set(["timeout", "connection", "rate_limit", "server"]);

/** Whether the same call, unchanged, may well succeed a moment later. */
export function isRetryable(type: ErrorType): boolean {
  return RETRYABLE.has(type);
}
