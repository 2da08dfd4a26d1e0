const LETTER = "a-z0-9À-ɏͰ-ԯ";
const SPACED = new RegExp(`[${LETTER}]`, "i");

/** Lists of phrases, by language. */
export type PhraseList = Readonly<Record<string, string>>;

/**
 * The source of a pattern that finds any phrase of a list as whole words, in scripts that space their words.
 * Phrases are separated by commas; a `*` stands for the rest of a word, and a `_` for up to three words.
 */
export function phraseSource(list: PhraseList): string {
  const phrases = Object.values(list).flatMap((phrases) => phrases.split(/,\s*/));
  const spelled = (phrase: string) => {
    const body = phrase
      .replace(/[.?+()[\]]/g, "\\$&")
      .replaceAll("'", "['’]")
      .replaceAll(" _ ", "(?: [^\\s.!?]{1,24}){0,3}? ")
      .replaceAll("*", `[${LETTER}]{0,12}`);
    return SPACED.test(phrase.slice(-1)) || phrase.endsWith("*") ? `${body}(?![${LETTER}])` : body;
  };
  const spaced = phrases.filter((phrase) => SPACED.test(phrase.charAt(0))).map(spelled);
  const unspaced = phrases.filter((phrase) => !SPACED.test(phrase.charAt(0))).map(spelled);
  return [...(spaced.length > 0 ? [`(?<![${LETTER}])(?:${spaced.join("|")})`] : []), ...unspaced].join("|");
}

/** Returns a search for the first phrase of a list, in any letter case. It is compiled on first use, to spare start-up. */
export function phraseFinder(list: PhraseList): (text: string) => RegExpExecArray | null {
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(phraseSource(list).toLowerCase());
    return pattern.exec(text.toLowerCase());
  };
}
