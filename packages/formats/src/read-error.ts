import type { Place } from "./reader";

export type ReadErrorCode =
  | "FAULTPATH_NOT_A_TRACE"
  | "FAULTPATH_BROKEN_INPUT"
  | "FAULTPATH_LIMIT"
  | "FAULTPATH_UNREADABLE"
  | "FAULTPATH_UNKNOWN_FORMAT";

/** Input that cannot be read. The message is written for users. */
export class ReadError extends Error {
  override readonly name = "ReadError";
  readonly code: ReadErrorCode;

  constructor(code: ReadErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function describePlace({ file, line }: Pick<Place, "file" | "line">): string {
  return line === undefined ? file : `${file}, line ${line}`;
}
