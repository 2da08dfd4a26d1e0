import { BankError } from "../bank-error";

/** Every stored format of the bank is at version 1. A file that a person wrote may leave that out. */
export function refuseNewer(version: unknown): void {
  if (version === undefined || String(version) === "1") return;
  throw new BankError(
    Number(version) > 1
      ? `it has format version ${version}, and this release reads version 1. Upgrade faultpath to read it`
      : `its version is ${JSON.stringify(version)}, which is no format version. Write "version: 1"`,
  );
}
