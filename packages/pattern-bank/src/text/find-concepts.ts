import { vocabulary } from "../generated/vocabulary";
import { isNumber, stemOf, type Token } from "./tokenize";

export interface Mention {
  concept: string;
  isEffect: boolean;
  /** The positions of the tokens that spell it. */
  at: number[];
}

interface Phrase {
  concept: string;
  isEffect: boolean;
  slots: { stems: Set<string>; afterGap: boolean }[];
}

const MAX_GAP = 3;
const ANY_NUMBER = "#";
let phrasesByFirstStem: Map<string, Phrase[]> | undefined;

function compilePhrases(): Map<string, Phrase[]> {
  const index = new Map<string, Phrase[]>();
  for (const group of [vocabulary.effects, vocabulary.topics]) {
    for (const [concept, phrases] of Object.entries(group)) {
      for (const phrase of phrases) {
        const slots = phrase
          .split(" ")
          .flatMap((word, i, words) =>
            word === ".." ? [] : [{ stems: new Set(word.split("/").map(stemOf)), afterGap: words[i - 1] === ".." }],
          );
        for (const stem of slots[0]?.stems ?? []) {
          index.set(stem, [...(index.get(stem) ?? []), { concept, isEffect: group === vocabulary.effects, slots }]);
        }
      }
    }
  }
  return index;
}

function matchRest(phrase: Phrase, tokens: readonly Token[], at: number[], last: number): number[] | undefined {
  const slot = phrase.slots[at.length];
  if (!slot) return at;
  for (let i = last + 1; i <= last + 1 + (slot.afterGap ? MAX_GAP : 0); i++) {
    const token = tokens[i];
    if (!token) break;
    const fits = slot.stems.has(token.stem) || (slot.stems.has(ANY_NUMBER) && isNumber(token.word));
    const match = fits && matchRest(phrase, tokens, [...at, i], i);
    if (match) return match;
  }
  return undefined;
}

/** "Hang up" is no hang, and "double quotes" no duplicate: a set phrase hides the effects that its words name. */
function isHidden(mention: Mention, all: readonly Mention[]): boolean {
  const [position] = mention.at;
  if (!mention.isEffect || mention.at.length > 1) return false;
  return all.some(({ at }) => at.length > 1 && at[0] === position && at[1] === Number(position) + 1);
}

/** Every place where the tokens spell a phrase of the vocabulary. */
export function findConcepts(tokens: readonly Token[]): Mention[] {
  phrasesByFirstStem ??= compilePhrases();
  const mentions: Mention[] = [];
  for (const [start, { word, stem }] of tokens.entries()) {
    for (const key of isNumber(word) ? [stem, ANY_NUMBER] : [stem]) {
      for (const phrase of phrasesByFirstStem.get(key) ?? []) {
        const at = matchRest(phrase, tokens, [start], start);
        if (at) mentions.push({ concept: phrase.concept, isEffect: phrase.isEffect, at });
      }
    }
  }
  return mentions.filter((mention) => !isHidden(mention, mentions));
}
