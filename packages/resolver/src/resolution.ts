import type { Edge, Finding } from "@faultpath/atlas";

/** How the diagnosed failures of one input explain each other. */
export interface Resolution {
  /** The failures with no active cause, in input order. */
  root_candidates: string[];
  /** The same, best first. */
  root_ranking: RankedRoot[];
  failures: ResolvedFailure[];
  causal_links: Edge[];
  /** From a root to a failure with no active effect. A lone root is a path of one. */
  causal_paths: string[][];
  /** The best path of two or more failures. */
  primary_path: string[] | null;
  alternative_paths: string[][];
  conflicts: Conflict[];
  /** The signals that hold along the primary path. */
  evidence: { failure: string; signals: string[] }[];
  /** Present if there are more paths than are listed. Ranking has still weighed all of them. */
  paths_capped?: { listed: number; total: number };
}

export interface RankedRoot {
  id: string;
  score: number;
}

/** A diagnosed finding, with all that the matcher said of it. */
export interface ResolvedFailure extends Omit<Finding, "failure_id" | "diagnosed" | "signals"> {
  id: string;
  signals: Record<string, boolean>;
  /** Absent for a root. */
  caused_by?: string[];
}

export interface Conflict {
  group: string;
  winner: string;
  suppressed: string[];
  mode: "soft";
}
