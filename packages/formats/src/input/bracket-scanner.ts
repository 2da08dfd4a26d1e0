/** Follows the brackets of JSON from line to line, to find where each value ends without parsing it. */
export class BracketScanner {
  depth = 0;
  /** Whether the last thing seen was a whole value, after which no other may open. */
  private afterValue = false;

  reset(): void {
    this.depth = 0;
    this.afterValue = false;
  }

  /** The offset just past the end of the open value; `more` if it goes on in the next line; `broken` if it cannot. */
  scan(line: string, from: number): number | "more" | "broken" {
    for (let at = from; at < line.length; at++) {
      const char = line[at];
      if (char === " " || char === "\t" || char === "\r") continue;
      if (char === "{" || char === "[") {
        if (this.afterValue) return "broken";
        this.depth++;
      } else if (char === "}" || char === "]") {
        this.afterValue = --this.depth > 0;
        if (this.depth === 0) return at + 1;
      } else {
        if (char === '"') at = closingQuote(line, at);
        if (at === -1) return "broken";
        this.afterValue = char !== "," && char !== ":";
      }
    }
    return "more";
  }
}

function closingQuote(line: string, opening: number): number {
  for (let at = line.indexOf('"', opening + 1); at !== -1; at = line.indexOf('"', at + 1)) {
    let before = at - 1;
    while (line[before] === "\\") before--;
    if ((at - before) % 2 === 1) return at;
  }
  return -1;
}
