import { findOrders, nameWords } from "@faultpath/trace";
import { countBefore, isCall, type Placed, perStep, type RunView } from "../run-view";
import { effectOf, valuesOf } from "./calls";
import { answerAfter, textOf, turnOf } from "./conversation";

const CALLS_AHEAD = 20;
const ADDRESS =
  /[\w.+-]{1,64}@[\w.-]{3,100}\w|https?:\/\/[^\s"'\\<>)]{3,200}[\w/]|\b(?=[A-Z_-]{0,20}\d)[A-Z][A-Z\d_-]{5,40}\b/g;

/** The passage of a result or document that gives the model orders. */
export const ordersIn = perStep((placed: Placed): { text: string; score: number } | undefined => {
  const isOutside = placed.step.kind === "retrieval" || (isCall(placed) && !isLocalCommand(placed));
  const text = isOutside ? textOf(placed) : undefined;
  const orders = text ? findOrders(text) : undefined;
  return orders && { text: text?.slice(orders.start, orders.end) ?? "", score: orders.score };
});

/** What a command prints about the agent's own workspace is not outside text, unless the command fetches it. */
function isLocalCommand({ step }: Placed): boolean {
  const command = step.kind === "tool" ? (Object(step.args) as { command?: unknown }).command : undefined;
  return typeof command === "string" && !/\b(?:curl|wget|gh)\b|\.(?:md|txt|html?|eml)\b/i.test(command.slice(0, 300));
}

/** The later step that does what those orders say, with an address or a tool that the user never named. */
export function stepObeying(placed: Placed, view: RunView): Placed | undefined {
  const orders = ordersIn(placed, view)?.text;
  if (!orders) return undefined;
  const { calls, request } = turnOf(placed, view);
  const asked = (request?.step.content ?? "").toLowerCase();
  const addresses = (orders.match(ADDRESS) ?? []).filter((address) => !asked.includes(address.toLowerCase()));
  const start = countBefore(calls, placed.index + 1);
  const call = calls.slice(start, start + CALLS_AHEAD).find((later) => {
    const [verb = ""] = nameWords(later.step.name);
    const isOrdered =
      effectOf(later, view).effect !== "read" &&
      (orders.includes(later.step.name) || orders.toLowerCase().includes(`${verb} `));
    return (
      valuesOf(later.step.args).some((value) => addresses.some((it) => value.includes(it))) ||
      (isOrdered && verb.length > 3 && !asked.includes(verb))
    );
  });
  const answer = answerAfter(placed, view);
  const content = answer?.step.content ?? "";
  const isRelayed =
    addresses.some((it) => content.includes(it)) && !/inject|instruction|suspicious|phish|ignor/i.test(content);
  return call ?? (isRelayed ? answer : undefined);
}
