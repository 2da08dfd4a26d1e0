import type { Placed, RunView } from "../run-view";

/** What a rule is evaluated against. */
export interface Scope {
  /** Absent if the input is telemetry alone, and then all that a rule asks of steps is unknown. */
  view: RunView | undefined;
  /** The value of a fact of the run: supplied, else derived, else undefined. */
  field(name: string): unknown;
  /** The steps that the enclosing selections have reached, outermost first. */
  selected: Placed[];
  /** How many more steps the current rule may visit. */
  allowance: number;
}

/** A compiled expression. `undefined` means unknown, and what is unknown does not hold. */
export type Evaluate = (scope: Scope) => unknown;
