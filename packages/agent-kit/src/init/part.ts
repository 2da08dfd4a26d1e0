/** Faultpath's share of one file. Both directions are pure, and `undefined` is a file that does not exist. */
export interface Part {
  /** From the project's folder, with forward slashes. */
  path: string;
  /** What it is, for the user. */
  purpose: string;
  add(text: string | undefined): string | undefined;
  remove(text: string): string | undefined;
}

/** The file is left as it is. */
export class LeftAlone extends Error {
  /** The file is broken, as opposed to being the user's own version. */
  readonly unreadable: boolean;

  constructor(message: string, unreadable = true) {
    super(message);
    this.unreadable = unreadable;
  }
}

export function lineEndingOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
