type Code = "FAULTPATH_BAD_MATCHER_OUTPUT" | "FAULTPATH_BAD_OPTION" | "FAULTPATH_BAD_ATLAS";

export class ResolverError extends Error {
  override readonly name = "ResolverError";
  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

export function checkCount(option: string, value: number): void {
  if (!Number.isInteger(value) || value < 1) {
    throw new ResolverError("FAULTPATH_BAD_OPTION", `${option} must be a whole number of 1 or more, not ${value}.`);
  }
}
