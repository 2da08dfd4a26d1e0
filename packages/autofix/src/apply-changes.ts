import type { Policy } from "@faultpath/policy";
import type { PolicyChange } from "./fix-plan";
import { valueAt, withValue } from "./tree";

/** A copy of the policy with the changes made. */
export function applyChanges(policy: Policy, changes: readonly PolicyChange[]): Policy {
  return changes.reduce((changed, change) => {
    const value = "add" in change ? [valueAt(changed, change.path) ?? [], change.add].flat() : change.to;
    return withValue(changed, change.path, value) as Policy;
  }, policy);
}
