import type { AgentInputItem } from "@openai/agents";
import { contentText, fields, withText } from "../fields";
import type { Dialect, Item } from "../prompt/item";

export const agentsDialect: Dialect<AgentInputItem> = {
  read(message): Item {
    if (message.type === "reasoning") return { role: "reasoning", text: "", message };
    if (message.type === "function_call") {
      const calls = [{ id: message.callId, name: message.name, args: message.arguments }];
      return { role: "model", text: "", calls, fragment: true, message };
    }
    if (message.type === "function_call_result") {
      return {
        role: "tool",
        text: contentText(message.output),
        answers: { id: message.callId, name: message.name },
        message,
      };
    }
    if (!("role" in message && "content" in message)) return { role: "other", text: "", message };
    return { role: message.role === "assistant" ? "model" : message.role, text: contentText(message.content), message };
  },

  write({ role, text, answers, message }) {
    const old = fields(message);
    if (answers) {
      const output = Array.isArray(old.output) ? withText(old.output, text, "input_text") : { type: "text", text };
      return {
        ...old,
        type: "function_call_result",
        callId: answers.id,
        name: answers.name,
        status: "completed",
        output,
      } as AgentInputItem;
    }
    if (role === "model") return assistantMessage(text);
    return { role: role === "user" ? "user" : "system", content: text };
  },
};

export const assistantMessage = (text: string) => ({
  type: "message" as const,
  role: "assistant" as const,
  status: "completed" as const,
  content: [{ type: "output_text" as const, text }],
});
