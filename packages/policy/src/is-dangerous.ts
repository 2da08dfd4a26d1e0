import { matchesGlob } from "./glob";
import type { ApprovalRule, Policy } from "./policy";

/** Whether the policy names this call as dangerous, by its tool or by a rule on its arguments. */
export function isDangerous({ approvals }: Pick<Policy, "approvals">, name: string, args?: unknown): boolean {
  if (approvals?.dangerous_tools?.some((glob) => matchesGlob(glob, name))) return true;
  return (approvals?.rules ?? []).some(
    (rule) =>
      matchesGlob(rule.tool, name) &&
      valuesAt(args, rule.argument?.split(".") ?? []).some((value) => fits(rule, value)),
  );
}

/** Every plain value at or below the path. A list stands for each of its items. */
function valuesAt(root: unknown, path: string[]): unknown[] {
  const found: unknown[] = [];
  const seen = new Set<object>();
  const queue: [unknown, number][] = [[root, 0]];
  for (const [value, depth] of queue) {
    const key = path[depth];
    if (typeof value !== "object" || value === null) {
      if (key === undefined && value !== undefined) found.push(value);
    } else if (key !== undefined && Object.hasOwn(value, key)) {
      queue.push([Reflect.get(value, key), depth + 1]);
    } else if ((key === undefined || Array.isArray(value)) && !seen.has(value)) {
      seen.add(value);
      for (const item of Object.values(value)) queue.push([item, depth]);
    }
  }
  return found;
}

// Models often quote numbers and booleans, and "5000" is as dangerous as 5000.
function fits({ equals, matches, above }: ApprovalRule, value: unknown): boolean {
  return (
    (equals === undefined || String(value) === String(equals)) &&
    (matches === undefined || matchesGlob(matches.toLowerCase(), String(value).toLowerCase())) &&
    (above === undefined || Number(value) > above)
  );
}
