import { join, resolve } from "node:path";
import { POLICY_FILE } from "@faultpath/policy";

export interface StateOptions {
  /** The folder of the policy, `patches/` and `.faultpath/`: by default `DEBUGGER_ROOT`, else the working folder. */
  root?: string;
  /** The policy to edit, if it is not the root's `faultpath.policy.yaml`. It must exist. */
  policyFile?: string;
  /** Told when work that an earlier process left half done is finished or undone. */
  onWarning?: (message: string) => void;
}

export type Places = ReturnType<typeof placesOf>;

export function placesOf(options: StateOptions) {
  const root = resolve(options.root ?? (process.env.DEBUGGER_ROOT || "."));
  const state = join(root, ".faultpath");
  return {
    root,
    state,
    policy: options.policyFile ? resolve(options.policyFile) : join(root, POLICY_FILE),
    policyIsNamed: Boolean(options.policyFile),
    history: join(state, "history.json"),
    proposals: join(state, "proposals"),
    staged: join(root, "patches"),
  };
}
