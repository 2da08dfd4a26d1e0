const SHORTEST_PIECE = 6;
const SHORTEST_PART = 12;

/** Where the quotes stand in a text, in order and apart. A quote was put on one line and shortened, so it is sought in pieces. */
export function findQuotes(text: string, quotes: readonly string[]): [start: number, end: number][] {
  const found = quotes
    .flatMap((quote) => quote.split(/…| -> /))
    // An error's message may have been put together from several fields of the result.
    .flatMap((piece) => {
      const whole = find(text, piece);
      return whole.length > 0 ? whole : piece.split(": ").flatMap((part) => find(text, part, SHORTEST_PART));
    })
    .sort((a, b) => a[0] - b[0] || b[1] - a[1]);
  let end = 0;
  return found.filter((range) => {
    if (range[0] < end) return false;
    end = range[1];
    return true;
  });
}

function find(text: string, piece: string, shortest = 1): [number, number][] {
  if (piece.trim().length < shortest) return [];
  const pattern = piece
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
  const match = new RegExp(pattern).exec(text);
  // A piece of a few letters is evidence only if it is all that the text says.
  const isTelling = match && (match[0].length >= SHORTEST_PIECE || match[0] === text.trim());
  return isTelling ? [[match.index, match.index + match[0].length]] : [];
}
