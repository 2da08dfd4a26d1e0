import type { LanguageModelMiddleware } from "ai";
import { contentText, withText } from "../fields";
import type { Dialect, Item } from "../prompt/item";
import { textOf } from "../text-of";

export type CallOptions = Parameters<NonNullable<LanguageModelMiddleware["wrapGenerate"]>>[0]["params"];
type Message = CallOptions["prompt"][number];
type ResultPart = Extract<Extract<Message, { role: "tool" }>["content"][number], { type: "tool-result" }>;

export const vercelDialect: Dialect<Message> = {
  read(message) {
    if (message.role === "tool") {
      return message.content.map((part): Item => {
        const own = { ...message, content: [part] };
        if (part.type !== "tool-result") return { role: "other", text: "", message: own };
        const answers = { id: part.toolCallId, name: part.toolName, failed: part.output.type.startsWith("error") };
        return { role: "tool", text: outputText(part.output), answers, message: own };
      });
    }
    const text = contentText(message.content);
    if (message.role !== "assistant") return { role: message.role, text, message };
    const calls = message.content.flatMap((part) =>
      part.type === "tool-call" && !part.providerExecuted
        ? { id: part.toolCallId, name: part.toolName, args: part.input }
        : [],
    );
    return { role: "model", text, calls, message };
  },

  write({ role, text, answers, message }) {
    const old = message as Message | undefined;
    if (answers) {
      const part = old?.content[0] as ResultPart | undefined;
      const output =
        part?.output.type === "content"
          ? { type: "content", value: withText(part.output.value, text) }
          : { type: answers.failed ? "error-text" : "text", value: text };
      const result = { ...part, type: "tool-result", toolCallId: answers.id, toolName: answers.name, output };
      return { ...old, role: "tool", content: [result as ResultPart] };
    }
    if (role === "system") return { ...old, role, content: text };
    return { role: role === "model" ? "assistant" : "user", content: [{ type: "text", text }] };
  },
};

function outputText(output: ResultPart["output"]): string {
  if (output.type === "execution-denied") return `The user denied this call. ${output.reason ?? ""}`.trim();
  return output.type === "content" ? contentText(output.value) : textOf(output.value);
}

/** Puts the results of one turn back into one message, as some providers require. */
export function joinResults(prompt: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of prompt) {
    const last = joined.at(-1);
    if (last?.role === "tool" && message.role === "tool") {
      joined[joined.length - 1] = { ...message, content: [...last.content, ...message.content] };
    } else joined.push(message);
  }
  return joined;
}
