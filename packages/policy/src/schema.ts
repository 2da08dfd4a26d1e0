import { findProblems } from "./find-problems";
import type { Policy } from "./policy";
import { PolicyError } from "./policy-error";

/** Returns `data` if it is a valid policy, and otherwise throws a `PolicyError` that lists every fault. */
export function checkPolicy(data: unknown, file?: string): Policy {
  const problems = findProblems(data);
  if (problems.length > 0) throw new PolicyError(problems, file);
  return data as Policy;
}
