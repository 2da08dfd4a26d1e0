import { vocabulary } from "../generated/vocabulary";
import { findConcepts, type Mention } from "./find-concepts";
import { isNumber, stemOf, type Token, tokenize } from "./tokenize";

/** Whether a text says that something is amiss, asks for something, says that all is well, or does none of these. */
export type Stance = "complaint" | "request" | "all-clear" | "neutral";

/** What a text says, as features: stems, pairs of stems (`a b`) and concepts (`~name`). */
export interface Report {
  words: string[];
  /** Each feature, with the positions of the words that gave it. */
  features: Map<string, number[]>;
  stance: Stance;
}

const NEGATIONS = new Set(["not", "no", "never", "nothing", "without", "neither", "nor", "none", "nobody"]);
/** These end a negation's reach: "does not stop repeating" and "not only twice" deny nothing. */
const ENDS_NEGATION = new Set(
  "and but although though yet so because since when while after until only just stop why matter except instead"
    .split(" ")
    .map(stemOf),
);
/** How a task begins, as in "Add a fallback". */
const ORDER = /^(?:add|implement|introduce|create|write|build|document) (?:an?|the|some|support|tests)$/;
const QUESTION_WORDS = new Set(["what", "which", "where", "how", "who", "is", "are", "does", "can", "could", "should"]);
const NEGATION_REACH = 2;
const stopWords = new Set(vocabulary.stop_words.map(stemOf));

function isDenied({ at: [start = 0] }: Mention, tokens: readonly Token[]): boolean {
  let passed = 0;
  for (let i = start - 1; passed < NEGATION_REACH; i--) {
    const token = tokens[i];
    if (!token || token.clause !== tokens[start]?.clause || ENDS_NEGATION.has(token.stem)) break;
    if (NEGATIONS.has(token.word)) return true;
    if (!stopWords.has(token.stem) && token.word !== "longer") passed++;
  }
  return false;
}

/** Status codes mean something by themselves. Other numbers are interchangeable. */
const termOf = ({ word, stem }: Token) => (isNumber(word) && !/^[245]\d\d$/.test(word) ? "#" : stem);

function stanceOf(standing: readonly Mention[], deniesEffect: boolean, tokens: readonly Token[]): Stance {
  const has = (name: string) => standing.some(({ concept }) => concept === name);
  const negates = (position: number) => NEGATIONS.has(tokens[position]?.word ?? "");
  if (ORDER.test(`${tokens[0]?.word} ${tokens[1]?.word}`)) return "request";
  if (has("contrast")) return "complaint";
  const asks = has("request") || QUESTION_WORDS.has(tokens[0]?.word ?? "");
  if (asks && !standing.some(({ isEffect }) => isEffect)) return "request";
  // In "none is corrupt", "none" is the denial and no effect of its own.
  const effects = standing.filter(({ isEffect, at }) => isEffect && !(deniesEffect && at.every(negates)));
  if (effects.length > 0) return "complaint";
  if (deniesEffect || has("allclear")) return "all-clear";
  return tokens.some((_, position) => negates(position)) ? "complaint" : "neutral";
}

export function readReport(text: string): Report {
  const tokens = tokenize(text);
  const features = new Map<string, number[]>();
  const add = (feature: string, at: number[]) => features.has(feature) || features.set(feature, at);

  const mentions = findConcepts(tokens);
  const denied = new Set(mentions.filter((m) => m.isEffect && isDenied(m, tokens)).flatMap(({ at }) => at));
  // A phrase that holds its own negation, such as "no error", stands.
  const standing = mentions.filter(({ at }) => !at.every((position) => denied.has(position)));
  for (const { concept, at } of standing) add(`~${concept}`, at);

  let previous: { term: string; position: number; clause: number } | undefined;
  for (const [position, token] of tokens.entries()) {
    if (stopWords.has(token.stem)) continue;
    const term = denied.has(position) ? `!${token.stem}` : termOf(token);
    add(term, [position]);
    if (previous?.clause === token.clause) add(`${previous.term} ${term}`, [previous.position, position]);
    previous = { term, position, clause: token.clause };
  }
  const stance = stanceOf(standing, denied.size > 0, tokens);
  return { words: tokens.map(({ word }) => word), features, stance };
}

/** The report's own words behind some of its features, in their order, with neighbours joined into phrases. */
export function wordsBehind(report: Report, positions: Iterable<number>): string[] {
  const phrases: string[] = [];
  let last = Number.NaN;
  for (const position of [...new Set(positions)].sort((a, b) => a - b)) {
    const word = report.words[position]?.replace("mustache", "{{…}}").replace("markuptag", "<…>");
    phrases.push(position === last + 1 ? `${phrases.pop()} ${word}` : `${word}`);
    last = position;
  }
  return [...new Set(phrases)];
}
