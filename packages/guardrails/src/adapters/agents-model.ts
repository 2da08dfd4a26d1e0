import { type ModelRequest as AgentsRequest, type Model, type StreamEvent, Usage } from "@openai/agents";
import type { ModelRequest } from "../live/prepare-request";
import type { Session } from "../live/session";
import { type Item, readItems, writeItems } from "../prompt/item";
import { readToolChoice } from "../prompt/read-tools";
import { agentsDialect, assistantMessage } from "./agents-dialect";
import { guardStreamedTurn, guardTurn } from "./model-turn";

export function agentsModel(session: Session, model: () => Model | Promise<Model>): Model {
  return {
    getResponse: (original) =>
      guardTurn(session, {
        request: readRequest(original),
        signal: original.signal,
        send: async (request, signal) => (await model()).getResponse(writeRequest(original, request, signal)),
        say: (text) => ({ usage: new Usage(), output: [assistantMessage(text)] }),
      }),

    getStreamedResponse: (original) =>
      guardStreamedTurn<StreamEvent>(session, {
        request: readRequest(original),
        signal: original.signal,
        send: async (request, signal) => (await model()).getStreamedResponse(writeRequest(original, request, signal)),
        say: (delta) => [
          { type: "output_text_delta", delta },
          {
            type: "response_done",
            response: {
              id: "",
              usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 },
              output: [assistantMessage(delta)],
            },
          },
        ],
      }),

    getRetryAdvice: async (request) => (await model()).getRetryAdvice?.(request),
  };
}

function readRequest(request: AgentsRequest): ModelRequest {
  const { systemInstructions: text, input } = request;
  const system: Item[] = text ? [{ role: "system", text }] : [];
  const items = readItems(
    typeof input === "string" ? [{ role: "user" as const, content: input }] : input,
    agentsDialect,
  );
  return {
    items: [...system, ...items],
    tools: [
      ...request.tools.map((tool) =>
        tool.type === "function"
          ? { name: tool.name, description: tool.description, parameters: tool.parameters as never }
          : { name: tool.name },
      ),
      ...request.handoffs.map(({ toolName }) => ({ name: toolName })),
    ],
    toolChoice: readToolChoice(request.modelSettings.toolChoice),
    partial: Boolean(request.previousResponseId ?? request.conversationId),
  };
}

function writeRequest(
  original: AgentsRequest,
  { items, toolChoice }: ModelRequest,
  signal: AbortSignal,
): AgentsRequest {
  const [first, ...rest] = items;
  const instructs = first?.role === "system" && !first.message;
  return {
    ...original,
    systemInstructions: instructs ? first.text : undefined,
    input: writeItems(instructs ? rest : items, agentsDialect),
    modelSettings: { ...original.modelSettings, ...(toolChoice === "auto" && { toolChoice }) },
    signal,
  };
}
