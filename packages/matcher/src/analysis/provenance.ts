import { callEffect, commandOf, findUnsupportedValues, nameWords, type StatedValue } from "@faultpath/trace";
import {
  type Call,
  countBefore,
  isCall,
  isModelCall,
  type ModelCall,
  type Placed,
  perStep,
  type RunView,
} from "../run-view";
import { find } from "../words/find";
import { entriesOf, hasSucceeded, isEmpty, isWrite } from "./calls";
import { callsOf, textOf } from "./conversation";

/** How far back a value is looked for. Past it, the search would make long runs quadratic, and the answer is unknown. */
const MAX_SOURCES = 2000;

/** What came from outside the model: instructions, the user's words, results and documents. */
function outsideSteps(view: RunView): Placed[] {
  return view.steps.filter((placed) => !isModelCall(placed));
}

function standingSources({ run }: RunView): string[] {
  const prompts =
    run.prompt_items?.flatMap((item) =>
      item.type === "result" || (item.type === "text" && item.role === "system") ? item.text : [],
    ) ?? [];
  return [...(run.tools ? [JSON.stringify(run.tools)] : []), ...prompts.slice(0, MAX_SOURCES)];
}

/** Undefined if some of it was not recorded, since a value may have come from there. */
function sourcesBefore(placed: Placed, view: RunView): string[] | undefined {
  const steps = view.get(outsideSteps);
  const count = countBefore(steps, placed.index);
  if (count > MAX_SOURCES || !(view.byKind.user[0] && view.byKind.user[0].index < placed.index)) return undefined;
  const texts = view.get(sourceTexts).slice(0, count);
  return texts.includes(undefined) ? undefined : [...view.get(standingSources), ...(texts as string[])];
}

function sourceTexts(view: RunView): (string | undefined)[] {
  return view.get(outsideSteps).map((placed) => {
    const text = textOf(placed);
    if (!isCall(placed)) return text;
    // What a successful write was given is now a fact of the world.
    const written = hasSucceeded(placed, view) && isWrite(placed, view) ? JSON.stringify(placed.step.args) : "";
    const result = text ?? placed.step.error?.message ?? (placed.step.result_source ? undefined : "");
    return result === undefined || !written ? result : `${written}\n${result}`;
  });
}

/** The figures and ids of a reply, or the ids among a call's arguments, that nothing earlier supports. */
export const unsupportedValues = perStep((placed: Placed, view): StatedValue[] | undefined => {
  const text = isCall(placed) ? referencesOf(placed) : isModelCall(placed) ? placed.step.content : undefined;
  if (text === undefined) return undefined;
  if (!/\d/.test(text)) return [];
  const sources = sourcesBefore(placed, view);
  if (!sources) return undefined;
  return findUnsupportedValues(text, sources);
});

/** The arguments that point at an existing record. Search terms and new content are the model's to choose. */
function referencesOf({ step }: Call): string {
  if (commandOf(step.args) !== undefined) return "";
  const isReference = (key: string) =>
    /^(?:ids?|number|no|ref|reference|account|iban|sku)$/.test(nameWords(key).at(-1) ?? "") &&
    !/idempot|request|client/i.test(key);
  return entriesOf(step.args)
    .filter(({ key, value }) => isReference(key) && value.length <= 80)
    .map(({ value }) => value)
    .join(" ; ");
}

const informativeSteps = (view: RunView) =>
  view.steps.filter((placed) =>
    isCall(placed)
      ? hasSucceeded(placed, view) && isEmpty(placed) !== true
      : placed.step.kind === "retrieval" && placed.step.documents.length > 0,
  );

/** Some earlier tool or retrieval returned data. */
export const hasDataBefore = (placed: Placed, view: RunView) =>
  countBefore(view.get(informativeSteps), placed.index) > 0;

const firstWrite = (view: RunView) =>
  view.byKind.tool.find((call) => callEffect(call.step.name, call.step.args).effect !== "read");

/** The words in which a reply claims to have used a tool that, by then, had never been called. */
export function unbackedAction(reply: ModelCall, view: RunView): string | undefined {
  const { content } = reply.step;
  const { tools } = view.run;
  if (!content || !tools?.length || callsOf(reply, view).length > 0) return undefined;
  if (countBefore(view.byKind.tool, reply.index) === 0 && countBefore(view.byKind.retrieval, reply.index) === 0) {
    const claim = find.consulted(content);
    if (claim) return content.slice(claim.index, claim.index + claim[0].length);
  }
  if ((view.get(firstWrite)?.index ?? Number.POSITIVE_INFINITY) < reply.index) return undefined;
  return claimedDeed(
    content,
    tools.map(({ name }) => name),
    view,
  );
}

const IRREGULAR: Record<string, string> = { send: "sent", pay: "paid", buy: "bought", write: "written", make: "made" };

function claimedDeed(content: string, tools: string[], view: RunView): string | undefined {
  const writers = tools.filter((name) => ["write", "destructive"].includes(callEffect(name, {}).effect));
  const stems = writers.flatMap((name) => nameWords(name)).filter((word) => word.length > 2);
  for (const sentence of content.split(/(?<=[.!?\n])\s/)) {
    const opener = find.deed(sentence);
    if (!opener || /\b(?:if|once|when|after|unless|already)\b/i.test(sentence)) continue;
    const verb = /^ (?:successfully |now |just )?(\w+)/
      .exec(sentence.slice(opener.index + opener[0].length))?.[1]
      ?.toLowerCase();
    const isDeed =
      verb &&
      stems.some(
        (stem) => verb === IRREGULAR[stem] || (verb.endsWith("ed") && verb.startsWith(stem.replace(/e$/, ""))),
      );
    // A record that was read may already say so: "your order has been cancelled".
    const isReported =
      verb && view.byKind.tool.some(({ step }) => step.result?.toLowerCase().includes(verb.slice(0, -2)));
    if (isDeed && !isReported) return sentence.trim();
  }
  return undefined;
}
