// The costly part of storing. It needs no database and gives plain data, so it can run on another thread.
import { createHash } from "node:crypto";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import type { Diagnosis } from "@faultpath/pipeline";
import type { DiagnosedInput, NewSpan } from "./documents";
import { searchWords } from "./search-words";

export interface PackedRun {
  key: string;
  diagnosis: Diagnosis;
  input: Uint8Array;
  words: string[];
}

export interface PackedSpan extends Omit<NewSpan, "body"> {
  body: Uint8Array;
  /** Before compression. */
  bytes: number;
}

/**
 * An upload is keyed by its content, so that a repeat is one run and a reused id is two.
 * The run of a trace is keyed by `traceId`, since its content grows.
 */
export function packRun(entry: DiagnosedInput, traceId?: string): PackedRun {
  const input = Buffer.from(JSON.stringify(entry.input));
  const identity = traceId === undefined ? input : `trace ${traceId}`;
  return {
    key: createHash("sha256").update(identity).digest("hex").slice(0, 24),
    diagnosis: entry.diagnosis,
    input: compress(input),
    words: searchWords(entry, traceId),
  };
}

export function packSpan(span: NewSpan): PackedSpan {
  const json = Buffer.from(JSON.stringify(span.body));
  return { ...span, body: compress(json), bytes: json.length };
}

/** The JSON value in a packed run's `input` or a packed span's `body`. */
export function unpack<T>(bytes: Uint8Array): T {
  return JSON.parse(brotliDecompressSync(bytes).toString());
}

function compress(json: Uint8Array): Uint8Array {
  // zlib returns a view of a larger buffer, all of which a message to another thread would carry.
  return new Uint8Array(brotliCompressSync(json, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }));
}
