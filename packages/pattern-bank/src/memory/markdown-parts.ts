import { BankError } from "../bank-error";

/** Splits a Markdown file. The front matter keeps its place in the file, so that errors give true line numbers. */
export function splitFrontMatter(text: string): { frontMatter: string; body: string } {
  const parts = /^(\s*)---[ \t]*(\n[\s\S]*?)\n---[ \t]*(?:\n|$)([\s\S]*)$/.exec(text);
  if (!parts) throw new BankError('line 1: it has no front matter. Start the file with fields between two "---" lines');
  return { frontMatter: `${parts[1]}${parts[2]}`, body: parts[3] ?? "" };
}

/**
 * Writes and reads a body whose parts each begin with a label at the start of a line. `source` is that of a
 * regular expression whose one group is the part's name. Text that looks like a label is kept behind a backslash.
 */
export function labelledParts(source: string) {
  // Text pasted from a web page has no-break spaces.
  const label = source.replaceAll(" ", "[ \\u00a0]");
  const lookalike = new RegExp(`^(?=\\\\*(?:${label}|<{7} ))`, "gim");
  const escaped = new RegExp(`^\\\\(?=\\\\*(?:${label}|<{7} ))`, "gim");
  return {
    escape: (text: string) => text.replace(/\r\n?/g, "\n").replace(lookalike, "\\"),

    /** The parts by their names in lower case. What comes before the first label has the name "". */
    split(body: string): Map<string, string> {
      const pieces = ["", ...body.split(new RegExp(`^${label}`, "im"))];
      const parts = new Map<string, string>();
      for (let i = 0; i < pieces.length; i += 2) {
        const name = String(pieces[i]).toLowerCase().replaceAll("\u00a0", " ");
        if (parts.has(name)) throw new BankError(`it has two "${pieces[i]}" parts. Join them`);
        parts.set(
          name,
          String(pieces[i + 1])
            .replace(escaped, "")
            .trim(),
        );
      }
      return parts;
    },
  };
}
