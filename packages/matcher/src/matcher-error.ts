export class MatcherError extends Error {
  constructor(
    readonly code: "FAULTPATH_BAD_TELEMETRY" | "FAULTPATH_BAD_RULE" | "FAULTPATH_BAD_POLICY",
    message: string,
  ) {
    super(message);
  }
}
