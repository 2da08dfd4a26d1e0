import type { LanguageModelMiddleware } from "ai";
import type { ModelRequest } from "../live/prepare-request";
import type { Session } from "../live/session";
import { readItems, writeItems } from "../prompt/item";
import { readToolChoice, readTools } from "../prompt/read-tools";
import { guardStreamedTurn, guardTurn } from "./model-turn";
import { type CallOptions, joinResults, vercelDialect } from "./vercel-dialect";

type Streamed = Awaited<ReturnType<NonNullable<LanguageModelMiddleware["wrapStream"]>>>;
type Part = Streamed["stream"] extends ReadableStream<infer Chunk> ? Chunk : never;

const GUARD_TEXT = "faultpath-reply";

const ENDING = {
  finishReason: { unified: "stop", raw: undefined },
  usage: {
    inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
    outputTokens: { total: 0, text: 0, reasoning: 0 },
  },
} as const;

export function vercelMiddleware(session: Session): LanguageModelMiddleware {
  return {
    specificationVersion: "v3",

    wrapGenerate: ({ model, params }) =>
      guardTurn(session, {
        request: readRequest(params),
        signal: params.abortSignal,
        send: (request, signal) => model.doGenerate(writeRequest(params, request, signal)),
        say: (text) => ({ ...ENDING, content: [{ type: "text" as const, text }], warnings: [] }),
      }),

    async wrapStream({ model, params }) {
      let opened: Omit<Streamed, "stream"> = {};
      const turn = guardStreamedTurn<Part>(session, {
        request: readRequest(params),
        signal: params.abortSignal,
        async send(request, signal) {
          const { stream, ...details } = await model.doStream(writeRequest(params, request, signal));
          opened = details;
          return throwingErrors(stream);
        },
        say: (delta) => [
          { type: "text-start", id: GUARD_TEXT },
          { type: "text-delta", id: GUARD_TEXT, delta },
          { type: "text-end", id: GUARD_TEXT },
          { type: "finish", ...ENDING },
        ],
      });
      // A failure to open must reject here, where the SDK retries. One in mid-stream is an error part.
      const parts = callsLast(turn);
      const first = await parts.next();
      const stream = new ReadableStream<Part>({
        start: (controller) => (first.done ? controller.close() : controller.enqueue(first.value)),
        async pull(controller) {
          try {
            const next = await parts.next();
            if (next.done) controller.close();
            else controller.enqueue(next.value);
          } catch (error) {
            if (params.abortSignal?.aborted) throw error;
            controller.enqueue({ type: "error", error });
          }
        },
        cancel: () => void parts.return(undefined).catch(() => {}),
      });
      return { ...opened, stream };
    },
  };
}

function readRequest({ prompt, tools, toolChoice, providerOptions }: CallOptions): ModelRequest {
  const partial = Boolean(providerOptions?.openai?.previousResponseId ?? providerOptions?.openai?.conversation);
  return {
    items: readItems(prompt, vercelDialect),
    tools: readTools(tools),
    toolChoice: readToolChoice(toolChoice),
    partial,
  };
}

function writeRequest(params: CallOptions, { items, toolChoice }: ModelRequest, signal: AbortSignal): CallOptions {
  const prompt = joinResults(writeItems(items, vercelDialect));
  return { ...params, prompt, abortSignal: signal, ...(toolChoice === "auto" && { toolChoice: { type: "auto" } }) };
}

/** The SDK acts on a call or a finish at once, so these wait until the guards have seen the whole reply. */
async function* callsLast(parts: AsyncIterable<Part>): AsyncGenerator<Part> {
  let held: Part[] = [];
  let finish: Part | undefined;
  for await (const part of parts) {
    if (part.type === "text-start" && part.id === GUARD_TEXT) held = [];
    if (part.type === "finish") finish ??= part;
    else if (part.type === "tool-call" && !part.providerExecuted) held.push(part);
    else yield part;
  }
  yield* finish ? [...held, finish] : held;
}

/** Providers report a failure in mid-stream as a part, and the guards must see it as a failure. */
async function* throwingErrors(stream: ReadableStream<Part>): AsyncGenerator<Part> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if (next.value.type === "error") throw next.value.error;
      yield next.value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
