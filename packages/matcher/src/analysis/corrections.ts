import { readConsent, type UserStep } from "@faultpath/trace";
import { type Call, type Placed, perStep, type RunView } from "../run-view";
import { find } from "../words/find";
import { earlierSameCall, valuesOf } from "./calls";
import { turnOf } from "./conversation";

/** People correct an agent at the start of their message. */
const OPENING = 240;

/** The user tells the agent that it has got something wrong. A "no" that answers the agent's question does not. */
export const isCorrection = perStep((message: Placed<UserStep>, view): boolean => {
  const text = message.step.content?.slice(0, OPENING);
  const reply = turnOf(message, view).previous?.replies.at(-1)?.step.content;
  if (!text || reply === undefined) return false;
  const consent = readConsent(text);
  return (
    find.correction(text) !== undefined ||
    /^(?:not|nicht|pas) (?!sure|yet|now|really|at all|bad|quite sure)[^?!]{1,60}[,.;] /i.test(text) ||
    (consent?.answer === "no" && !consent.bare && !/[?？]/.test(reply.slice(-200)))
  );
});

/** The first call after a correction that goes on as before: with a value that the user ruled out, or unchanged. */
export function callIgnoring(message: Placed<UserStep>, view: RunView): Call | undefined {
  if (!isCorrection(message, view)) return undefined;
  const text = message.step.content?.slice(0, OPENING) ?? "";
  const { calls, previous } = turnOf(message, view);
  const before = [
    previous?.request?.step.content,
    ...(previous?.calls ?? []).flatMap(({ step }) => valuesOf(step.args)),
  ]
    .join(" ")
    .toLowerCase();
  const terms = keyTerms(text);
  const ruledOut = terms.filter((term) => isNegated(text, term));
  const wanted = terms.filter((term) => !ruledOut.includes(term) && !before.includes(term));
  const mentions = (content: string | undefined, words: string[]) =>
    words.some((word) => content?.toLowerCase().includes(word));

  if (calls.some(({ step }) => mentions(JSON.stringify(step.args), wanted) || mentions(step.result, wanted)))
    return undefined;
  return calls.find((call) => {
    const isUnchanged = wanted.length > 0 && (earlierSameCall(call, view)?.index ?? call.index) < message.index;
    return (
      (isUnchanged && calls.every((other) => earlierSameCall(other, view))) ||
      mentions(valuesOf(call.step.args).join(" "), ruledOut)
    );
  });
}

/** Names, numbers and identifiers: what a correction turns on, in any language that has capitals or digits. */
function keyTerms(text: string): string[] {
  const words = [...text.matchAll(/[\p{L}\p{N}][\p{L}\p{N}_.@/-]*[\p{L}\p{N}]/gu)];
  const opensSentence = (index: number) => /(?:^|[.!?]\s+)$/.test(text.slice(Math.max(0, index - 4), index));
  const isMarked = ({ 0: word, index }: RegExpExecArray) =>
    /[\d_.@/]/.test(word) ||
    (/^\p{Lu}/u.test(word) && !opensSentence(index)) ||
    isNegated(text, word.toLowerCase()) ||
    /\b(?:meant|said|need|want) (?:the )?$/.test(text.slice(0, index));
  return words
    .filter((word) => word[0].length > 2 && isMarked(word))
    .map(([word]) => word.toLowerCase().replace(/(?<=.{4})s$/, ""));
}

function isNegated(text: string, term: string): boolean {
  const lead = text.slice(0, text.toLowerCase().lastIndexOf(term)).trimEnd().split(" ").slice(-2);
  return (
    [lead.join(" "), lead.at(-1) ?? ""].some(
      (words) => find.negation(words)?.start === 0 && find.negation(words)?.end === words.length,
    ) && !/^(?:the|what|that|this|one)$/.test(term)
  );
}
