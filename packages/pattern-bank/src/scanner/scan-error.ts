export class ScanError extends Error {
  constructor(
    readonly code: "FAULTPATH_NOT_A_DIFF" | "FAULTPATH_NOT_A_REPOSITORY" | "FAULTPATH_GIT",
    message: string,
  ) {
    super(message);
  }
}
