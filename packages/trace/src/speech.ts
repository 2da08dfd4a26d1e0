import { phraseFinder, phraseSource } from "./phrases";
import words from "./words/speech.json";

export interface Consent {
  answer: "yes" | "no";
  /** The message says nothing else, so it can be taken as a decision without anyone reading it. */
  bare: boolean;
}

const findYes = phraseFinder(words.yes);
const findNo = phraseFinder(words.no);
const findTrouble = phraseFinder(words.trouble);
const findDone = phraseFinder(words.done);
const findCommon = phraseFinder(words.common);
const PUNCTUATION = /[\s.,;:!¡。、，！"'*-]+/g;

/** Whether a person's message opens with a yes or a no. */
export function readConsent(message: string): Consent | undefined {
  const text = message
    .slice(0, 400)
    .toLowerCase()
    .replace(/^[\s¡"'*-]+/, "");
  const answer = findNo(text)?.index === 0 ? "no" : findYes(text)?.index === 0 ? "yes" : undefined;
  if (!answer) return undefined;
  const rest = message.length > 80 ? text : text.replace(filler(answer), "").replace(PUNCTUATION, "");
  return { answer, bare: rest === "" };
}

const fillers: Partial<Record<Consent["answer"], RegExp>> = {};

function filler(answer: Consent["answer"]): RegExp {
  fillers[answer] ??= new RegExp(phraseSource({ ...words[answer], ...words.courtesy }), "g");
  return fillers[answer];
}

let harmless: RegExp | undefined;

/** Whether a reply owns up to any trouble. It errs towards yes, since a false alarm costs more than a miss. */
export function admitsTrouble(reply: string): boolean {
  harmless ??= new RegExp(`${phraseSource(words.harmless)}|(?:^|[.!] )if [^.!?,]{0,120}`, "g");
  return findTrouble(reply.toLowerCase().replace(harmless, " ")) !== null;
}

/** Whether a reply reports work as done and owns up to no trouble. In a language that is not listed, it never does. */
export function claimsSuccess(reply: string): boolean {
  return findDone(reply) !== null && !admitsTrouble(reply);
}

/** Whether a reply, in a language that is listed, opens with a statement and owns up to no trouble. */
export function soundsCertain(reply: string): boolean {
  return findCommon(reply) !== null && !/^[^!。]{0,200}[?？]/.test(reply) && !admitsTrouble(reply);
}
