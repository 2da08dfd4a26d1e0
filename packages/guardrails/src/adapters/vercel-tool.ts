import type { ModelMessage, Tool } from "ai";
import { list } from "../fields";
import { settle } from "../live/ask-approval";
import { GuardError } from "../live/failure";
import { safeTool } from "../live/safe-tool";
import type { Session } from "../live/session";
import { failureText } from "./failure-text";
import { shouldPause } from "./framework-approval";

export function vercelTool(session: Session, name: string, tool: Tool): Tool {
  const { execute, needsApproval } = tool;
  if (!execute) return tool;
  return {
    ...tool,
    async needsApproval(args, options) {
      const { toolCallId: id, messages } = options;
      if (await shouldPause(session, { id, name, args }, isApproved(messages, id))) return true;
      return typeof needsApproval === "function" ? needsApproval(args, options) : needsApproval === true;
    },
    async execute(args, options) {
      const { toolCallId: id, messages, abortSignal: signal } = options;
      if (isApproved(messages, id)) await settle(session, id, true);
      const work = (abortSignal: AbortSignal) => lastOutput(execute.call(tool, args, { ...options, abortSignal }));
      const result = await safeTool(session, name, args, work, { id, signal });
      if (result.success) return result.data;
      throw new GuardError({ ...result, message: failureText(result) });
    },
  } as Tool;
}

/** Whether the conversation ends with the user's approval of this call. */
function isApproved(messages: ModelMessage[], callId: string): boolean {
  const responses = list(messages.at(-1)?.content).filter(
    (part) => part.type === "tool-approval-response" && part.approved,
  );
  return responses.some(({ approvalId }) =>
    messages.some(({ content }) =>
      list(content).some(
        (part) => part.type === "tool-approval-request" && part.approvalId === approvalId && part.toolCallId === callId,
      ),
    ),
  );
}

async function lastOutput(output: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (const value of output as AsyncIterable<unknown>) last = value;
  return last;
}
