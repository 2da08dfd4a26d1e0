import { applyChanges, type PolicyChange, planEdit } from "@faultpath/autofix";
import type { Policy } from "@faultpath/policy";
import { createTwoFilesPatch, OMIT_HEADERS } from "diff";
import type { StoredFix } from "../evaluation/evaluation";
import { editPolicyText } from "../state/edit-policy-text";
import type { PolicyOnDisk } from "../state/read-policy";

/** The policy and its text as they would be after the fixes, in the order given. */
export function draftChange(current: PolicyOnDisk, fixes: StoredFix[]): { policy: Policy; text: string } {
  let { policy } = current;
  const changes: PolicyChange[] = [];
  for (const fix of fixes) {
    const edit = planEdit(policy, fix.policy ?? {});
    policy = applyChanges(policy, edit.changes);
    changes.push(...edit.changes);
  }
  return { policy, text: editPolicyText(current.text, changes, current.file) };
}

/** A unified diff of two texts of the policy, without the file names. */
export function diffOf(before: string | null, after: string): string {
  const patch = createTwoFilesPatch("", "", before ?? "", after, "", "", { context: 3, headerOptions: OMIT_HEADERS });
  return patch.replaceAll("\r", "").trimEnd();
}
