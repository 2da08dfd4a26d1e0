import { readdirSync, readFileSync } from "node:fs";
import { readRuns } from "@faultpath/formats";
import { diagnoseRun } from "@faultpath/pipeline/diagnose";
import { openStore, unpackSpans } from "@faultpath/store";
import { ROOT_CONTEXT, trace } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { BasicTracerProvider, BatchSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { describe, expect, it, onTestFinished } from "vitest";
import { describeWithShared, shared } from "#testing/needs";
import { loopingSpans, traceId } from "#testing/server";
import { startWorker } from "../src";
import { eventually, serve } from "./serve";

const PROTOBUF = { "content-type": "application/x-protobuf" };

/** Traces an agent that loops, and resolves with the trace's id once the exporter has been answered. */
async function traceAgent(exporter) {
  const provider = new BasicTracerProvider({
    spanProcessors: [new BatchSpanProcessor(exporter, { maxExportBatchSize: 3 })],
  });
  const tracer = provider.getTracer("test");
  const root = tracer.startSpan("invoke_agent travel", { attributes: { "gen_ai.operation.name": "invoke_agent" } });
  for (const { name, attributes } of loopingSpans(0).slice(0, -1)) {
    const options = { attributes: Object.fromEntries(attributes.map(({ key, value }) => [key, value.stringValue])) };
    tracer.startSpan(name, options, trace.setSpan(ROOT_CONTEXT, root)).end();
  }
  root.end();
  await provider.shutdown();
  return root.spanContext().traceId;
}

const expectRuns = (server, runs) => eventually(async () => expect((await server.list()).runs).toMatchObject(runs));
const loop = (id) => ({ run: { id, tool_calls: 6 }, root_cause: { id: "agent_tool_call_loop" } });

describe("the OpenTelemetry exporters", () => {
  it.each([
    ["JSON", "none", JsonExporter],
    ["JSON", "gzip", JsonExporter],
    ["protobuf", "none", ProtobufExporter],
    ["protobuf", "gzip", ProtobufExporter],
  ])("deliver %s with compression %s", async (_, compression, Exporter) => {
    const server = await serve({ token: "s3cret" });
    const headers = { authorization: "Bearer s3cret" };
    const id = await traceAgent(new Exporter({ url: `${server.url}/v1/traces`, compression, headers }));
    await eventually(async () => expect((await server.get("/api/runs", headers)).body.runs).toMatchObject([loop(id)]));
  });

  it("are told to wait while the workers are behind, and then get through", async () => {
    const server = await serve({ worker: false, maxBacklog: 1 });
    await server.export(loopingSpans(1));
    await eventually(async () => {
      const { status, headers } = await server.export([]);
      expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
    });
    const exported = traceAgent(new ProtobufExporter({ url: `${server.url}/v1/traces`, timeoutMillis: 30_000 }));
    const worker = await startWorker({ db: server.db });
    onTestFinished(worker.close);
    await expectRuns(server, [loop(await exported), loop(traceId(1))]);
  });
});

describe("POST /v1/traces", () => {
  it("diagnoses again, in place, as spans come late, twice and out of order", async () => {
    const server = await serve({ quietMs: 3_600_000 });
    const spans = loopingSpans(1);
    await server.export([spans[6], spans[0]]);
    await expectRuns(server, [{ run: { tool_calls: 1 } }]);
    const [{ key }] = (await server.list()).runs;
    for (const span of spans.toReversed()) await server.export([span, span]);
    await expectRuns(server, [{ ...loop(traceId(1)), key }]);
  });

  it("diagnoses a trace whose root never comes, once it is quiet", async () => {
    const server = await serve({ quietMs: 50 });
    await server.export(loopingSpans(1).slice(0, -1));
    await expectRuns(server, [loop(traceId(1))]);
  });

  it("makes no run of a trace with no agent in it", async () => {
    const server = await serve();
    await server.export([{ ...loopingSpans(1).at(-1), name: "GET /cart", attributes: [] }]);
    await eventually(async () => expect((await server.get("/metrics")).body).toContain("faultpath_traces_pending 0"));
    expect((await server.list()).total).toBe(0);
  });

  it("masks spans before it stores them", async () => {
    const server = await serve({ worker: false, quietMs: 0 });
    await server.export(loopingSpans(1, '{"key": "sk-proj-Zq7Lm2Xw9Rt4Vb8Nc3Kd6Hs1Jf5Gp0Ya1"}').slice(0, 1));
    const store = await openStore(server.db);
    let stored = "";
    await store.diagnoseDueTraces(async (spans) => {
      stored = JSON.stringify(unpackSpans(spans));
    });
    await store.close();
    expect(stored).toContain("search_hotels");
    expect(stored).not.toContain("Zq7Lm2Xw9Rt4");
  });

  it("answers an empty request with an empty success", async () => {
    const server = await serve();
    const json = await server.send("POST", "/v1/traces", {}, { "content-type": "Application/JSON; charset=utf-8" });
    expect([json.status, json.body]).toEqual([200, {}]);
    const binary = await server.send("POST", "/v1/traces", "", PROTOBUF);
    expect([binary.status, binary.body, binary.headers.get("content-type")]).toEqual([
      200,
      "",
      PROTOBUF["content-type"],
    ]);
  });

  it("keeps the valid spans and reports a partial success", async () => {
    const server = await serve();
    const spans = loopingSpans(1);
    const { status, body } = await server.export([{ ...spans[0], traceId: "" }, ...spans]);
    expect([status, Number(body.partialSuccess.rejectedSpans)]).toEqual([200, 1]);
    expect(body.partialSuccess.errorMessage).toMatch(/id/i);
    await expectRuns(server, [loop(traceId(1))]);
  });

  it("fails with a Status in the encoding of the request", async () => {
    const server = await serve();
    const json = await server.send("POST", "/v1/traces", "{oops");
    expect([json.status, json.body.message]).toEqual([400, expect.stringContaining("JSON")]);
    const binary = await server.send("POST", "/v1/traces", Uint8Array.of(0x0a, 0x7f, 1), PROTOBUF);
    expect([binary.status, binary.headers.get("content-type")]).toEqual([400, PROTOBUF["content-type"]]);
    expect(binary.body).toContain("protobuf");
  });

  it.each([
    [415, "POST", "/v1/traces", { "content-type": "text/plain" }],
    [415, "POST", "/v1/traces", { "content-encoding": "br" }],
    [400, "POST", "/v1/traces", { "content-encoding": "gzip" }],
    [405, "PUT", "/v1/traces", {}],
    [404, "POST", "/v1/metrics", {}],
  ])("answers %i to %s %s with %o", async (expected, method, path, headers) => {
    const { status, body } = await (await serve()).send(method, path, {}, headers);
    expect([status, body.message]).toEqual([expected, expect.any(String)]);
  });
});

describeWithShared("real traces", () => {
  it("get the diagnoses that their files get, though they are masked first", async () => {
    const requests = readdirSync(shared("incidents"))
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(readFileSync(shared("incidents", name), "utf8")))
      .filter((record) => record.resourceSpans);
    expect(requests.length).toBeGreaterThan(10);
    const server = await serve({ quietMs: 0 });
    for (const request of requests) await server.send("POST", "/v1/traces", request);
    const runs = requests.flatMap((request) => readRuns(request).runs);
    await eventually(async () => expect((await server.list("?limit=0")).total).toBe(runs.length));
    for (const run of runs) {
      expect((await server.get(`/api/runs/${run.id}`)).body.diagnosis).toEqual(diagnoseRun(run, { source: "otlp" }));
    }
  });
});
