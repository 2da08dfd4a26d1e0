import type { JsonObject } from "@faultpath/trace";
import { holdsAnySpan } from "./find-spans";
import { decodeProtobuf } from "./protobuf";

/** The requests in a file: one, several end to end, or each after its length. Undefined if it is not OTLP. */
export function decodeProtobufFile(bytes: Uint8Array): JsonObject[] | undefined {
  for (const frames of [[bytes], splitFrames(bytes)]) {
    const requests = frames.map(decodeEither);
    if (requests.length > 0 && requests.every((request) => request !== undefined)) return requests;
  }
  return undefined;
}

function splitFrames(bytes: Uint8Array): Uint8Array[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const frames: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; ) {
    const end = at + 4 <= bytes.length ? at + 4 + view.getUint32(at) : Infinity;
    if (end > bytes.length || end === at + 4) return [];
    frames.push(bytes.subarray(at + 4, end));
    at = end;
  }
  return frames;
}

/** Nothing in a request names its signal, but spans and log records differ in the wire types of their fields. */
function decodeEither(bytes: Uint8Array): JsonObject | undefined {
  for (const signal of ["traces", "logs"] as const) {
    try {
      const request = decodeProtobuf(bytes, signal);
      if (holdsAnySpan(request)) return request;
    } catch {
      // It is the other signal, or neither.
    }
  }
  return undefined;
}
