import type { Owner } from "./atlas";

/** What the matcher hands to the resolver. */
export type MatcherOutput = Finding[];

/** One failure as found in one input. The fields after `signals` are there only if the input was a trace. */
export interface Finding {
  failure_id: string;
  diagnosed: boolean;
  confidence: number;
  signals?: Record<string, boolean>;
  /** The step where the mistake was made, which is where this failure starts. */
  step?: number;
  /** The last step that shows it. */
  last_step?: number;
  /** Whether the run got past it. */
  recovered?: boolean;
  /** It shows only how the run ended, and the mistake probably lies earlier. */
  symptom?: true;
  /** What happened in this run, in one clause: "the same call and result, 4 times". */
  summary?: string;
  /** Present if the evidence points to someone other than the failure's usual owner. */
  owner?: Owner;
  evidence?: Evidence[];
  /** Values from the evidence, such as `tool` and `error_type`, that fill in the fix and group the runs. */
  details?: Record<string, string | number | boolean>;
}

export interface Evidence {
  step: number;
  /** The trace's own words: one line, shortened, with secrets masked and no control characters. */
  quote: string;
}
