import type { Frame } from "./session/session";

/** `confirm` a confident match, `investigate` a weak one, or `explore` from the uncaught error. */
export type Mode = "confirm" | "investigate" | "explore";

/** What one run under the debugger showed. Values are short previews. */
export interface Evidence {
  schema_version: 1;
  mode: Mode;
  pattern: { id: string; name: string } | null;
  /** It speaks of this run, at these breakpoints. */
  verdict: "confirmed" | "refuted" | "inconclusive";
  reason: string;
  /** The pattern's fix if it was confirmed, and otherwise how to get further. */
  next: string;
  breakpoints: { id: number; file: string; line: number; code: string; why: string; hits: number }[];
  /** Places that fit the strategy but had no breakpoint left for them, as `file:line`. */
  unwatched: string[];
  /** A sample: the hits that decide the verdict, and the first ones of each breakpoint. */
  hits: Hit[];
  /** The uncaught error that ended the program. */
  error: { message: string; stack: (Frame & { locals?: Record<string, string> })[] } | null;
  ending: "exited" | "timed_out" | "hit_limit";
  exit_code: number | null;
  /** The end of what the program printed. */
  output: string;
}

export interface Hit {
  /** Its place in the order of all hits, from 1. */
  number: number;
  breakpoint: number;
  decisive: boolean;
  values: Record<string, string>;
  locals: Record<string, string>;
  stack: Frame[];
}
