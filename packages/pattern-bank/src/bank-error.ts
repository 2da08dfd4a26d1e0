/** A fault in what the user gave or stored. Its message names the place and the remedy. */
export class BankError extends Error {
  override readonly name = "BankError";
  readonly code = "FAULTPATH_BANK";
}
