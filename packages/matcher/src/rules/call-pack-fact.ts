import type { PackFact } from "@faultpath/atlas";
import { MatcherError } from "../matcher-error";

/** Runs a pack's own code, and names the fact if that code throws or returns the wrong type. */
export function callPackFact({ name, type, derive }: PackFact, ...args: unknown[]): unknown {
  const fault = (problem: string) =>
    new MatcherError("FAULTPATH_BAD_RULE", `the pack's fact ${name} ${problem}; mend it in the pack's facts.mjs`);
  let value: unknown;
  try {
    value = derive?.(...(args as never[])) ?? undefined;
  } catch (error) {
    throw fault(`threw ${String(error)}`);
  }
  if (value !== undefined && type !== "json" && typeof value !== type) throw fault(`is not a ${type}`);
  return value;
}
