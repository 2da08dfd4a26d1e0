/** Something that the caller can put right. The message says how. */
export class DebuggerError extends Error {
  readonly code = "FAULTPATH_DEBUGGER";
}
