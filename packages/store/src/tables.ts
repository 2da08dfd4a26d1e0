import type { Status } from "@faultpath/pipeline";
import type { Generated, Kysely } from "kysely";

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
    wasted_steps: number;
    wasted_tokens: number;
    at: number;
    received_at: number;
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
  spans: { trace_id: string; span_id: string; body: Uint8Array };
}

export type Db = Kysely<Tables>;
