import type { Position } from "../session/backend";
import type { Frame } from "../session/session";
import type { Snapshot } from "../session/snapshot";
import type { SourceFunction } from "../source/functions";
import type { Node, SourceFile } from "../source/source-file";
import type { WriteEffect } from "./rules";

/** A handler's first effect past its guards. The expressions are read in the handler's own frame. */
export interface HandlerRole {
  kind: "handler";
  parameters: string[];
  /** What tells one listener from another that shares its code. */
  owners: string[];
  /** The line on which the handler hands over, if the effect lies in a function that it calls. */
  via?: Position;
  /** The handler listens to several kinds of event, so one object may rightly reach it more than once. */
  manyTopics: boolean;
  /** Running the effect twice is the same as running it once. */
  idempotent: boolean;
}

export interface WriteRole {
  kind: "write";
  effect: WriteEffect;
  /** Together they name what is written to.  */
  target: string[];
  /** The target as people would call it. */
  label: string;
  value: string;
  /** What the target holds before the write. */
  before?: string;
  /** The values of an SQL statement's placeholders. */
  parameters?: string;
}

export type Role =
  | HandlerRole
  | WriteRole
  | { kind: "registration"; handler: Position; values: string[] }
  | { kind: "fallback"; links: string[]; emptyIsMissing: boolean }
  | { kind: "values"; values: string[] };

/** Somewhere in the user's code that a strategy could break. */
export interface Place {
  source: SourceFile;
  /** The statement to break at. */
  node: Node;
  /** The function that the place stands for. */
  subject?: SourceFunction;
  role: Role;
  why: string;
  /** Higher is likelier to show the pattern. */
  score: number;
  /** The caller chose it, or the symptom's words point to it. */
  suspected?: boolean;
}

/** What one stop at a place showed. */
export interface Observation<R extends Role = Role> {
  place: Place;
  role: R;
  stack: Frame[];
  /** The chain of functions that led here, across `await`. Unlike the stack, it does not depend on lines. */
  path: string;
  values: Record<string, Snapshot>;
  locals: Record<string, Snapshot>;
  /** The variables of the loops that the stack is in, as `frame:name`. */
  rounds: Record<string, Snapshot>;
}

export interface Finding {
  verdict: "confirmed" | "refuted" | "inconclusive";
  reason: string;
  /** The observations that show it. */
  shownBy: Observation[];
}

export function ofKind<K extends Role["kind"]>(observations: Observation[], kind: K) {
  return observations.filter((each): each is Observation<Extract<Role, { kind: K }>> => each.role.kind === kind);
}

export function expressionsOf(role: Role): string[] {
  switch (role.kind) {
    case "handler":
      return [...role.parameters, ...role.owners];
    case "write":
      return [...role.target, role.value, role.before, role.parameters].filter((each) => each !== undefined);
    case "fallback":
      return role.links;
    default:
      return role.values;
  }
}

export function describeFrame(frame: Frame | undefined): string {
  return frame ? `${frame.function} (${frame.file}:${frame.line})` : "code outside the project";
}
