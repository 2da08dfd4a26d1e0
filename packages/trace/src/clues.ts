/** The last three characters, at five bits each, which also makes capitals and small letters alike. */
const advance = (key: number, code: number) => ((key << 5) | (code & 31)) & 0x7fff;

/**
 * Returns a search for the rules that have one of their `clues` in a text, in any letter case. Each clue is lower-case
 * text of three characters or more. The one pass is several times as fast as a regular expression for each rule.
 */
export function clueFinder<Rule extends { clues: readonly string[] }>(
  rules: readonly Rule[],
): (text: string) => Rule[] {
  const isEnding = new Uint8Array(1 << 15);
  const byEnding = new Map<number, { clue: string; rule: Rule }[]>();
  for (const rule of rules) {
    for (const clue of rule.clues) {
      const key = [...clue].reduce((before, character) => advance(before, character.charCodeAt(0)), 0);
      isEnding[key] = 1;
      byEnding.set(key, [...(byEnding.get(key) ?? []), { clue, rule }]);
    }
  }

  return (text) => {
    const found: Rule[] = [];
    for (let at = 0, key = 0; at < text.length; at++) {
      key = advance(key, text.charCodeAt(at));
      if (isEnding[key] === 0) continue;
      for (const { clue, rule } of byEnding.get(key) ?? []) {
        if (!found.includes(rule) && text.slice(at + 1 - clue.length, at + 1).toLowerCase() === clue) found.push(rule);
      }
    }
    return found.length > 1 ? rules.filter((rule) => found.includes(rule)) : found;
  };
}
