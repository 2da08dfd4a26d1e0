import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { context, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { OTLPLogExporter as JsonLogExporter } from "@opentelemetry/exporter-logs-otlp-http";
import { OTLPLogExporter as ProtobufLogExporter } from "@opentelemetry/exporter-logs-otlp-proto";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { ZipkinExporter } from "@opentelemetry/exporter-zipkin";
import { BatchLogRecordProcessor, LoggerProvider } from "@opentelemetry/sdk-logs";
import { BasicTracerProvider, BatchSpanProcessor, ConsoleSpanExporter } from "@opentelemetry/sdk-trace-base";
import { APICallError, generateText, simulateReadableStream, stepCountIs, streamText, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { readBytes, readRuns } from "../src/index";
import { decodeOtlpRequest, spansToRun } from "../src/otlp";
import { outline } from "./span-builders";

const bodies = new Map();
const server = createServer(async (request, response) => {
  bodies.set(request.url.slice(1), await buffer(request));
  response.end(request.headers["content-type"].includes("json") ? "{}" : "");
});
const url = (path) => `http://127.0.0.1:${server.address().port}/${path}`;

beforeAll(async () => {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  await once(server.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => {
  context.disable();
  server.close().closeAllConnections();
});

/** Runs the agent, and returns its run as read from what the protobuf exporter sent. */
async function record(agent, settings = {}) {
  const exporters = [
    new JsonExporter({ url: url("json") }),
    new ProtobufExporter({ url: url("protobuf") }),
    new ZipkinExporter({ url: url("zipkin"), serviceName: "shop" }),
    new ConsoleSpanExporter(),
  ];
  const printed = vi.spyOn(console, "dir").mockImplementation(() => {});
  const provider = new BasicTracerProvider({ spanProcessors: exporters.map((each) => new BatchSpanProcessor(each)) });
  await agent({ isEnabled: true, tracer: provider.getTracer("ai"), ...settings }).catch(() => {});
  await provider.shutdown();
  bodies.set("console", Buffer.from(printed.mock.calls.map(([span]) => JSON.stringify(span)).join("\n")));
  printed.mockRestore();
  return read("protobuf");
}

const read = async (name) => (await readBytes(bodies.get(name))).runs[0];

const usage = { inputTokens: { total: 120, noCache: 20, cacheRead: 70, cacheWrite: 30 }, outputTokens: { total: 9 } };
const reply = (unified, ...content) => ({ content, finishReason: { unified }, usage, warnings: [] });
const answer = (text) => reply("stop", { type: "text", text });
const call = (toolCallId, toolName, input) =>
  reply("tool-calls", { type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) });

function scripted(...replies) {
  return new MockLanguageModelV3({
    doGenerate: async () => {
      const next = replies.shift();
      if (next instanceof Error) throw next;
      return next;
    },
  });
}

const stock = tool({
  description: "Count an item in stock",
  inputSchema: z.object({ sku: z.string() }),
  execute: async ({ sku }) => {
    if (sku === "B-2") throw new Error("connect ECONNREFUSED warehouse:5432");
    return "7 left";
  },
});

const shop =
  (model, more = {}) =>
  (experimental_telemetry) =>
    generateText({
      model,
      system: "You run a shop.",
      prompt: "Is A-1 in stock?",
      tools: { stock },
      stopWhen: stepCountIs(5),
      experimental_telemetry,
      ...more,
    });

const twoLookups = () =>
  scripted(call("c1", "stock", { sku: "B-2" }), call("c2", "stock", { sku: "A-1" }), answer("Yes."));

describe("the Vercel AI SDK through OpenTelemetry's exporters", () => {
  it("gives the same steps in every container", async () => {
    const run = await record(shop(twoLookups(), { maxOutputTokens: 64 }));
    expect(outline(run)).toEqual([
      "system: You run a shop.",
      "user: Is A-1 in stock?",
      "model:",
      'stock({"sku":"B-2"}) -> connect ECONNREFUSED warehouse:5432 [connection]',
      "model:",
      'stock({"sku":"A-1"}) -> 7 left',
      "model: Yes.",
    ]);
    expect(run).toMatchObject({ format: "vercel-ai-spans", ending: { state: "answered" } });
    expect(run.tools).toMatchObject([{ name: "stock", parameters: { required: ["sku"] } }]);
    expect(run.steps[4]).toMatchObject({
      finish_reason: "tool_calls",
      tool_choice: "auto",
      max_output_tokens: 64,
      usage: { input_tokens: 120, output_tokens: 9, cache_read_tokens: 70, cache_write_tokens: 30 },
      prompt: [[0, 4]],
    });
    for (const name of ["json", "zipkin", "console"]) {
      const other = await read(name);
      expect([name, other.id, outline(other), other.ending, other.tools]).toEqual([
        name,
        run.id,
        outline(run),
        run.ending,
        run.tools,
      ]);
    }
  });

  it("gives a server the same run from either encoding", async () => {
    const run = await record(shop(twoLookups()));
    for (const encoding of ["json", "protobuf"]) {
      const { spans, rejected } = decodeOtlpRequest(bodies.get(encoding), encoding);
      expect(rejected).toBe(0);
      expect(spansToRun(JSON.parse(JSON.stringify(spans)))).toEqual(run);
    }
  });

  it("reads the collector's file, in which each request follows its length", async () => {
    const frames = [];
    for (const text of ["One.", "Two."]) {
      await record(shop(scripted(answer(text))));
      const length = Buffer.alloc(4);
      length.writeUInt32BE(bodies.get("protobuf").length);
      frames.push(length, bodies.get("protobuf"));
    }
    const { runs } = await readBytes(Buffer.concat(frames));
    expect(runs.map((run) => run.steps.at(-1).content)).toEqual(["One.", "Two."]);
  });

  it("shows each attempt of a retried call", async () => {
    const responseHeaders = { "retry-after-ms": "1" };
    const busy = new APICallError({
      message: "Rate limit reached",
      url: "",
      requestBodyValues: {},
      statusCode: 429,
      responseHeaders,
    });
    const run = await record(shop(scripted(busy, answer("Yes."))));
    expect(outline(run).slice(2)).toEqual(["model: ? [rate_limit]", "model: Yes."]);
  });

  it("sees a run that stopped on a tool's result", async () => {
    const run = await record(shop(scripted(call("c1", "stock", { sku: "A-1" })), { stopWhen: stepCountIs(1) }));
    expect(run.ending).toEqual({ state: "cut_off", reason: "closed" });
  });

  it("does not take a call that is left to the client for a run cut off", async () => {
    const tools = { confirm: tool({ inputSchema: z.object({}) }) };
    expect((await record(shop(scripted(call("c1", "confirm", {})), { tools }))).ending).toEqual({ state: "unknown" });
  });

  it("puts an agent that a tool runs on a thread of its own", async () => {
    const run = await record((telemetry) => {
      const execute = async () => (await shop(scripted(answer("Seven.")))({ ...telemetry, functionId: "clerk" })).text;
      const tools = { ask: tool({ inputSchema: z.object({}), execute }) };
      return shop(scripted(call("c1", "ask", {}), answer("Yes.")), { tools })(telemetry);
    });
    expect(outline(run).slice(2)).toEqual([
      "model:",
      "ask({}) -> Seven.",
      "> system: You run a shop.",
      "> user: Is A-1 in stock?",
      "> model: Seven.",
      "model: Yes.",
    ]);
    expect(run.steps[6].agent).toBe("clerk");
  });

  it("keeps content that was not recorded absent", async () => {
    const run = await record(shop(twoLookups()), { recordInputs: false, recordOutputs: false });
    expect(outline(run).toSorted()).toEqual([
      "model: ?",
      "model: ?",
      "model: ?",
      "stock() -> ?",
      "stock() -> ? [connection]",
    ]);
    expect(run.prompt_items).toBeUndefined();
  });

  it("reads a streamed reply", async () => {
    const chunks = [
      { type: "text-start", id: "1" },
      { type: "text-delta", id: "1", delta: "It is in" },
      { type: "text-end", id: "1" },
      { type: "finish", finishReason: { unified: "length" }, usage },
    ];
    const model = new MockLanguageModelV3({ doStream: async () => ({ stream: simulateReadableStream({ chunks }) }) });
    const run = await record(async (experimental_telemetry) => {
      await streamText({ model, prompt: "Stock?", experimental_telemetry }).consumeStream();
    });
    expect(run.steps[1]).toMatchObject({ content: "It is in", finish_reason: "length" });
  });
});

describe("GenAI events through OpenTelemetry's log exporters", () => {
  it("joins the records to their spans, whichever file comes first", async () => {
    const exporters = [
      new JsonLogExporter({ url: url("logs-json") }),
      new ProtobufLogExporter({ url: url("logs-protobuf") }),
    ];
    const provider = new LoggerProvider({
      processors: exporters.map((exporter) => new BatchLogRecordProcessor({ exporter })),
    });
    await record(async ({ tracer }) => {
      const span = tracer.startSpan("chat", {
        attributes: { "gen_ai.operation.name": "chat", "gen_ai.usage.input_tokens": 5 },
      });
      const emit = (eventName, body) =>
        provider.getLogger("shop").emit({ eventName, body, context: trace.setSpan(context.active(), span) });
      emit("gen_ai.user.message", { content: "Stock?" });
      const tool_calls = [{ id: "c1", type: "function", function: { name: "stock", arguments: '{"sku":"A-1"}' } }];
      emit("gen_ai.choice", { index: 0, finish_reason: "tool_calls", message: { tool_calls } });
      span.end();
    });
    await provider.shutdown();

    const steps = ["user: Stock?", "model:", 'stock({"sku":"A-1"}) -> ?'];
    expect(outline(await read("logs-protobuf"))).toEqual(steps);
    for (const files of [
      ["json", "logs-json"],
      ["logs-json", "json"],
    ]) {
      const { runs } = readRuns(files.map((name) => bodies.get(name)).join("\n"));
      expect(runs.map(outline)).toEqual([steps]);
      expect(runs[0].steps[1]).toMatchObject({ usage: { input_tokens: 5 }, finish_reason: "tool_calls" });
    }
  });
});
