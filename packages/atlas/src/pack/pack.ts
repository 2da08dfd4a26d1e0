import type { Edge, Failure, PackFact } from "../atlas";
import type { Place } from "./atlas-error";
import type { Locate } from "./yaml-file";

/** What one source adds to an atlas, before it is checked against the rest. */
export interface Pack {
  failures: { failure: Failure; locate: Locate }[];
  edges: (Edge & { order?: number; place: Place })[];
  memberships: { group: string; id: string; order?: number; place: Place }[];
  facts: (PackFact & { place: Place })[];
  /** Whether its failures replace those of the same id, instead of clashing with them. */
  overrides: boolean;
}
