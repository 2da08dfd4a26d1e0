import { expect, it } from "vitest";
import { findSpans, holdsSpans } from "./find-spans";

const [TRACE, SPAN, PARENT] = ["0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331", "00f067aa0ba902b7"];
const base64 = (hex) => Buffer.from(hex, "hex").toString("base64");
const attributes = { "gen_ai.usage.input_tokens": 5 };
const pairs = [{ key: "gen_ai.usage.input_tokens", value: { intValue: "5" } }];
const nanos = { startTimeUnixNano: "1780000000000500000", endTimeUnixNano: "1780000000002500000" };
const iso = { start_time: "2026-05-28T20:26:40.000500Z", end_time: "2026-05-28 22:26:40.002500+02:00" };
const micros = { timestamp: 1780000000000500, duration: 2000 };
const otlp = (id, code) => ({
  traceId: id(TRACE),
  spanId: id(SPAN),
  parentSpanId: id(PARENT),
  name: "chat",
  ...nanos,
  attributes: pairs,
  status: { code, message: "boom" },
});

it.each([
  ["OTLP", { resourceSpans: [{ scopeSpans: [{ spans: [otlp((hex) => hex.toUpperCase(), 2)] }] }] }],
  ["Tempo", { batches: [{ instrumentationLibrarySpans: [{ spans: [otlp(base64, "STATUS_CODE_ERROR")] }] }] }],
  ["Tempo's second API", { trace: { resourceSpans: [{ scopeSpans: [{ spans: [otlp(base64, "2")] }] }] } }],
  [
    "Jaeger",
    {
      data: [
        {
          traceID: TRACE,
          spans: [
            {
              traceID: TRACE,
              spanID: SPAN,
              operationName: "chat",
              startTime: micros.timestamp,
              duration: 2000,
              references: [{ refType: "CHILD_OF", spanID: PARENT }],
              tags: [
                { key: "gen_ai.usage.input_tokens", type: "int64", value: 5 },
                { key: "error", value: true },
                { key: "otel.status_description", value: "boom" },
              ],
            },
          ],
        },
      ],
    },
  ],
  [
    "Zipkin",
    { traceId: TRACE, id: SPAN, parentId: PARENT, name: "chat", ...micros, tags: { ...attributes, error: "boom" } },
  ],
  [
    "Python's console exporter",
    {
      name: "chat",
      context: { trace_id: `0x${TRACE}`, span_id: `0x${SPAN}` },
      parent_id: `0x${PARENT}`,
      ...iso,
      attributes,
      status: { status_code: "ERROR", description: "boom" },
    },
  ],
  [
    "Go's console exporter",
    {
      Name: "chat",
      SpanContext: { TraceID: TRACE, SpanID: SPAN },
      Parent: { SpanID: PARENT },
      StartTime: iso.start_time,
      EndTime: iso.end_time,
      Attributes: [{ Key: "gen_ai.usage.input_tokens", Value: { Type: "INT64", Value: 5 } }],
      Status: { Code: "Error", Description: "boom" },
    },
  ],
  [
    "a serialised span of the JavaScript SDK",
    {
      name: "chat",
      _spanContext: { traceId: TRACE, spanId: SPAN },
      parentSpanContext: { spanId: PARENT },
      startTime: [1780000000, 500000],
      endTime: [1780000000, 2500000],
      attributes,
      status: { code: 2, message: "boom" },
    },
  ],
  [
    "a Phoenix data frame",
    {
      name: "chat",
      span_kind: "LLM",
      "context.trace_id": TRACE,
      "context.span_id": SPAN,
      parent_id: PARENT,
      ...iso,
      "attributes.gen_ai": { usage: { input_tokens: 5 } },
      status_code: "ERROR",
      status_message: "boom",
    },
  ],
  [
    "ClickHouse",
    {
      TraceId: TRACE,
      SpanId: SPAN,
      ParentSpanId: PARENT,
      SpanName: "chat",
      Timestamp: "2026-05-28 20:26:40.000500000",
      Duration: "2000000",
      SpanAttributes: attributes,
      StatusCode: "Error",
      StatusMessage: "boom",
    },
  ],
])("reads %s", (_, record) => {
  expect(holdsSpans(record)).toBe(true);
  expect([...findSpans(record)]).toMatchObject([
    {
      trace_id: TRACE,
      span_id: SPAN,
      parent_id: PARENT,
      name: "chat",
      attributes,
      status: "error",
      status_message: "boom",
      started_at: expect.closeTo(1780000000000.5),
      ended_at: expect.closeTo(1780000000002.5),
    },
  ]);
});

it("takes a span's parent and trace from the tree that holds it", () => {
  const tree = {
    trace_id: "t",
    span_id: "a",
    name: "a",
    children: [{ span_id: "b", name: "b", children: [{ span_id: "c", name: "c" }] }],
  };
  expect([...findSpans(tree)].map((span) => [span.trace_id, span.parent_id])).toEqual([
    ["t", undefined],
    ["t", "a"],
    ["t", "b"],
  ]);
});

it("leaves a conversation that only mentions its span to the other readers", () => {
  expect(holdsSpans({ span_id: "a", name: "chat", messages: [{ role: "user", content: "Hi" }] })).toBe(false);
  expect(holdsSpans({ traceId: "t", id: "1", timestamp: 1, role: "user", content: "Hi" })).toBe(false);
});
