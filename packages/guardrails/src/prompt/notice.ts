import { edit, type Item } from "./item";

/** Opens whatever the guards tell the model, so that it is never taken for the user's word or for evidence. */
export const NOTICE = "[guard]";

export const notice = (text: string): Item => ({ role: "user", text: `${NOTICE} ${text}` });

export const isRequest = ({ role, text }: Item) => role === "user" && !text.startsWith(NOTICE);

/** Adds a notice to the closing tool result if there is one, since some providers allow no user message after it. */
export function withNotice(items: Item[], text: string): Item[] {
  const last = items.at(-1);
  if (last?.text.includes(text)) return items;
  if (last?.role !== "tool") return [...items, notice(text)];
  return [...items.slice(0, -1), edit(last, `${last.text}\n\n${NOTICE} ${text}`)];
}
