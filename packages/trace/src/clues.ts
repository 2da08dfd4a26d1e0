/** The last six bytes, at five bits each, which also makes capitals and small letters alike. */
const advance = (key: number, byte: number) => ((key << 5) | (byte & 31)) & 0x3fffffff;
const LAST_THREE = 0x7fff;
/** Text is encoded this many code units at a time, each of which takes three bytes at most. */
const PIECE = 4096;

/**
 * Returns a search for the rules that may have one of their `clues` in a text. It misses none, and may give a rule too
 * many. Each clue has three characters or more, and its ASCII and Latin-1 letters match in either case. The one pass
 * over the text's bytes is several times as fast as a regular expression for each rule.
 */
export function clueFinder<Rule extends { clues: readonly string[] }>(
  rules: readonly Rule[],
): (text: string) => Rule[] {
  const encoder = new TextEncoder();
  const bytes = new Uint8Array(3 * PIECE);
  const isEnding = new Uint8Array(LAST_THREE + 1);
  const byEnding = new Map<number, { key: number; bits: number; rule: Rule }[]>();
  for (const rule of rules) {
    for (const clue of rule.clues) {
      const { written } = encoder.encodeInto(clue, bytes);
      const key = bytes.subarray(0, written).reduce(advance, 0);
      const bits = 2 ** (5 * Math.min(written, 6)) - 1;
      isEnding[key & LAST_THREE] = 1;
      byEnding.set(key & LAST_THREE, [...(byEnding.get(key & LAST_THREE) ?? []), { key, bits, rule }]);
    }
  }

  return (text) => {
    const found: Rule[] = [];
    for (let start = 0, key = 0; start < text.length; start += PIECE) {
      const { written } = encoder.encodeInto(text.slice(start, start + PIECE), bytes);
      for (let at = 0; at < written; at++) {
        key = advance(key, bytes[at] as number);
        if (isEnding[key & LAST_THREE] === 0) continue;
        for (const clue of byEnding.get(key & LAST_THREE) ?? []) {
          if ((key & clue.bits) === clue.key && !found.includes(clue.rule)) found.push(clue.rule);
        }
      }
    }
    return found.length > 1 ? rules.filter((rule) => found.includes(rule)) : found;
  };
}
