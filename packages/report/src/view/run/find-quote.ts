const SHORTEST_PIECE = 6;

/** Where the quotes stand in a text, in order and apart. A quote was put on one line and shortened, so it is sought in pieces. */
export function findQuotes(text: string, quotes: readonly string[]): [start: number, end: number][] {
  const found = quotes
    .flatMap((quote) => quote.split(/…| -> /))
    .map((piece) => piece.trim())
    .filter((piece) => piece.length >= SHORTEST_PIECE)
    .flatMap((piece): [number, number][] => {
      const pattern = piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
      const match = new RegExp(pattern).exec(text);
      return match ? [[match.index, match.index + match[0].length]] : [];
    })
    .sort((a, b) => a[0] - b[0] || b[1] - a[1]);
  let end = 0;
  return found.filter((range) => {
    if (range[0] < end) return false;
    end = range[1];
    return true;
  });
}
