import { edit, type Item, isInstruction } from "./item";

/** Adds what is not there yet to the end of the opening system message, so that a cached prefix stays valid. */
export function addInstructions(items: Item[], instructions: readonly string[]): Item[] {
  const present = items.filter(isInstruction);
  const missing = instructions.filter((line) => !present.some(({ text }) => text.includes(line)));
  if (missing.length === 0) return items;
  const [first, ...rest] = items;
  const text = missing.join("\n");
  if (!first || !isInstruction(first)) return [{ role: "system", text }, ...items];
  return [edit(first, first.text ? `${first.text}\n\n${text}` : text), ...rest];
}
