import type { Status } from "@faultpath/pipeline";
import type { Generated, Kysely } from "kysely";
import type { Group } from "./documents";

export interface Tables {
  /** Narrow, so that lists and groups never read a document. */
  runs: {
    seq: Generated<number>;
    key: string;
    run_id: string;
    trace_id: string | null;
    format: string;
    status: Status;
    risk: number;
    root_cause: string | null;
    signature: string | null;
    basis: Group["basis"] | null;
    wasted_steps: number;
    wasted_tokens: number;
    at: number;
    received_at: number;
    /** As its sender declared it. */
    outcome: "failed" | null;
  };
  documents: { seq: number; diagnosis: string; input: Uint8Array };
  marks: { seq: number; verdict: string; mark: string };
  traces: {
    trace_id: string;
    /** Goes up whenever new spans arrive. */
    revision: Generated<number>;
    diagnosed_revision: Generated<number>;
    has_root: Generated<number>;
    bytes: Generated<number>;
    /** Null unless a diagnosis is owed. */
    due_at: number | null;
    updated_at: number;
    /** Why the last diagnosis threw. */
    error: string | null;
  };
  span_ids: { trace_id: string; span_id: string };
  /** Each brought a new span, and so a revision. It may also repeat spans of earlier ones. */
  span_batches: { trace_id: string; revision: number; body: Uint8Array };
}

export type Db = Kysely<Tables>;
