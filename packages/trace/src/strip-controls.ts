// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these patterns exist to find control characters.

/** Colours and cursor moves, then titles and links, each bounded so that an unfinished one hides no text. */
const ESCAPE_SEQUENCE =
  /(?:\x1b\[|\x9b)[0-?]{0,64}[ -/]{0,8}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\x1b[()][0-9A-Z]/g;
/** All but tab and newline, with the marks that reorder text on screen. */
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Removes whatever could steer a terminal. Tabs and line breaks stay, and a lone carriage return becomes a break. */
export function stripControls(text: string): string {
  if (text.search(CONTROL) === -1) return text;
  return text
    .replace(ESCAPE_SEQUENCE, "")
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(CONTROL, "");
}
