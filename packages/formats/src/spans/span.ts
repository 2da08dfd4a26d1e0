import type { Json, JsonObject } from "@faultpath/trace";

/** A span as plain JSON, whichever container it came in. */
export interface Span {
  trace_id: string;
  span_id: string;
  parent_id?: string;
  name: string;
  /** Milliseconds since the epoch, with a fraction. */
  started_at?: number;
  ended_at?: number;
  status?: "ok" | "error";
  status_message?: string;
  attributes: JsonObject;
  events: SpanEvent[];
  /** Made from a log record: it holds one event of the span, and nothing else is known of that span. */
  partial?: true;
  /** The line of the file that held it, from 1. */
  line?: number;
}

export interface SpanEvent {
  name: string;
  time?: number;
  attributes: JsonObject;
  /** The payload, where the event was a log record. */
  body?: Json;
}
