export const STEP_KINDS = ["step", "system", "user", "model", "tool", "retrieval"] as const;
export const COMPARISONS = ["==", "!=", "<=", ">=", "<", ">", "in", "contains", "like", "matches"] as const;

export type StepKind = (typeof STEP_KINDS)[number];
export type Comparison = (typeof COMPARISONS)[number];

/** A parsed rule. `at` is the offset in the rule's text, from 0. */
export type Expression = { at: number } & (
  | { kind: "literal"; value: string | number | boolean }
  | { kind: "list"; values: (string | number | boolean)[] }
  /** A dotted name: a fact of the run, or a selected step followed by its facts. */
  | { kind: "path"; names: string[] }
  | { kind: "not" | "has"; operand: Expression }
  | { kind: "and" | "or"; operands: Expression[] }
  | { kind: "compare"; operator: Comparison; left: Expression; right: Expression }
  | Selection
);

/** `any tool lookup before refund where …`, and the same with `no` or inside `count(…)`. */
export interface Selection {
  at: number;
  kind: "select";
  quantifier: "any" | "no" | "count";
  of: StepKind;
  variable: string;
  before?: Expression;
  after?: Expression;
  where?: Expression;
}
