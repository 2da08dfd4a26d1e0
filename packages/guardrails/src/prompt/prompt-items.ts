import type { PromptItem } from "@faultpath/trace";
import type { Item } from "./item";

/** An item in the terms of a recorded run. */
export function toPromptItems({ role, text, calls = [], answers }: Item): PromptItem[] {
  if (role === "reasoning") return [{ type: "reasoning" }];
  if (role === "tool") return [{ type: "result", call_id: answers?.id, text }];
  const speaker = role === "developer" ? "system" : role === "other" ? "model" : role;
  const said: PromptItem[] = text || calls.length === 0 ? [{ type: "text", role: speaker, text }] : [];
  return [...said, ...calls.map(({ id, name }): PromptItem => ({ type: "call", call_id: id, name }))];
}

export function fromPromptItem(piece: PromptItem): Item {
  switch (piece.type) {
    case "text":
      return { role: piece.role, text: piece.text, message: piece };
    case "reasoning":
      return { role: "reasoning", text: "", message: piece };
    case "call":
      return {
        role: "model",
        text: "",
        calls: [{ id: piece.call_id ?? "", name: piece.name }],
        fragment: true,
        message: piece,
      };
    case "result":
      return { role: "tool", text: piece.text, answers: { id: piece.call_id ?? "" }, message: piece };
  }
}
