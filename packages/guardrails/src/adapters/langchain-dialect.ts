import { AIMessage, type BaseMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { contentText, withText } from "../fields";
import type { Dialect, Item } from "../prompt/item";

export const langChainDialect: Dialect<BaseMessage> = {
  read(message): Item {
    const text = contentText(message.content);
    if (ToolMessage.isInstance(message)) {
      return {
        role: "tool",
        text,
        answers: { id: message.tool_call_id, name: message.name, failed: message.status === "error" },
        message,
      };
    }
    if (AIMessage.isInstance(message)) {
      const calls = [...(message.tool_calls ?? []), ...(message.invalid_tool_calls ?? [])];
      return { role: "model", text, calls: calls.map(({ id = "", name = "", args }) => ({ id, name, args })), message };
    }
    return { role: message.type === "system" ? "system" : message.type === "human" ? "user" : "other", text, message };
  },

  write({ role, text, answers, message }) {
    const content = withText((message as BaseMessage | undefined)?.content, text) as BaseMessage["content"];
    if (answers) {
      return new ToolMessage({
        content,
        tool_call_id: answers.id,
        name: answers.name,
        status: answers.failed ? "error" : "success",
      });
    }
    if (role === "system") return new SystemMessage({ content });
    return role === "model" ? new AIMessage({ content }) : new HumanMessage({ content });
  },
};
