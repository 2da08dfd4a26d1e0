import { tiers } from "../generated/tiers";
import type { Tier } from "./schemas";

export interface BugScope {
  /** How many files lie between the cause and the symptom. */
  files?: number;
  /** How many services or processes do. */
  services?: number;
  /** Whether the bug depends on timing, order or load. */
  timing?: boolean;
}

/** How large an investigation a bug of this scope deserves. */
export function suggestTier({ files = 1, services = 1, timing = false }: BugScope): Tier {
  const level = [true, files > 1, services > 1, timing].lastIndexOf(true);
  return tiers[level] as Tier;
}
