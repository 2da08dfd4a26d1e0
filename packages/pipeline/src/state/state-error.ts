type Code =
  | "FAULTPATH_DAMAGED_STATE"
  | "FAULTPATH_NEWER_STATE"
  | "FAULTPATH_FILE_SYSTEM"
  | "FAULTPATH_BUSY"
  | "FAULTPATH_POLICY_CHANGED"
  | "FAULTPATH_POLICY_NOT_EDITABLE"
  | "FAULTPATH_BAD_FIX"
  | "FAULTPATH_NO_SUCH_FIX";

/** The policy, the patches or the history cannot be used as asked. Nothing has been lost. */
export class StateError extends Error {
  override readonly name = "StateError";
  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}
