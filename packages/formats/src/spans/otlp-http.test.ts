import fc from "fast-check";
import protobuf from "protobufjs";
import { expect, it } from "vitest";
import { decodeOtlpRequest, encodeOtlpResponse, encodeOtlpStatus } from "./otlp-http";

const bytes = (value) => Buffer.from(JSON.stringify(value));
const text = (body) => JSON.parse(Buffer.from(body).toString());

it("counts and leaves out spans with invalid ids", () => {
  const good = { traceId: "ab".repeat(16), spanId: "cd".repeat(8), name: "chat" };
  const spans = [good, { ...good, traceId: "00".repeat(16) }, { ...good, spanId: "xyz" }, null];
  const decoded = decodeOtlpRequest(bytes({ resourceSpans: [{ scopeSpans: [{ spans }] }] }), "json");
  expect(decoded).toMatchObject({
    spans: [{ span_id: good.spanId }],
    rejected: 3,
    reason: expect.stringMatching(/16 bytes/),
  });
});

it("accepts an empty request", () => {
  expect(decodeOtlpRequest(bytes({}), "json")).toEqual({ spans: [], rejected: 0 });
  expect(decodeOtlpRequest(new Uint8Array(), "protobuf")).toEqual({ spans: [], rejected: 0 });
});

it.each([
  [bytes([]), "json"],
  [bytes({ resourceSpans: 5 }), "json"],
  [Buffer.from("{"), "json"],
  [bytes({ resourceSpans: [] }), "protobuf"],
])("refuses %s as %s", (body, encoding) => {
  expect(() => decodeOtlpRequest(body, encoding)).toThrow(expect.objectContaining({ code: "FAULTPATH_BAD_OTLP" }));
});

it("decodes or refuses any bytes", () => {
  fc.assert(
    fc.property(fc.uint8Array({ max: 24 }), (tail) => {
      try {
        decodeOtlpRequest(Uint8Array.of(0x0a, tail.length, ...tail), "protobuf");
      } catch (error) {
        expect(error.code).toBe("FAULTPATH_BAD_OTLP");
      }
    }),
  );
});

it("encodes a partial success and a status", () => {
  const { root } = protobuf.parse(`syntax = "proto3";
    message Response { Partial partial_success = 1; }
    message Partial { int64 rejected_spans = 1; string error_message = 2; }
    message Status { int32 code = 1; string message = 2; }`);
  const decode = (type, body) => root.lookupType(type).decode(body).toJSON();
  const partial = { partialSuccess: { rejectedSpans: "2", errorMessage: "bad ids" } };
  expect(decode("Response", encodeOtlpResponse({ rejected: 2, reason: "bad ids" }, "protobuf"))).toEqual(partial);
  expect(text(encodeOtlpResponse({ rejected: 2, reason: "bad ids" }, "json"))).toEqual(partial);
  expect(encodeOtlpResponse({ rejected: 0 }, "protobuf")).toHaveLength(0);
  expect(decode("Status", encodeOtlpStatus("busy", "protobuf"))).toEqual({ message: "busy" });
  expect(text(encodeOtlpStatus("busy", "json"))).toEqual({ message: "busy" });
});
