import type { Atlas } from "@faultpath/atlas";
import { type ApproveOptions, commandRunner, type EvaluationRunner } from "@faultpath/pipeline";
import type { EvaluationFlags } from "./evaluation-flags";
import type { InputFlags, ProjectFlags } from "./flags";
import { warn } from "./output";
import { inputsFrom } from "./read-inputs";

const INTERRUPTS = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 };

/** The library's options for the flags that `fix` and `patches approve` share. */
export function evaluationOptions(flags: EvaluationFlags & InputFlags & ProjectFlags, atlas: Atlas): ApproveOptions {
  const interrupted = new AbortController();
  // The command has a process group of its own, which Ctrl-C does not reach. So end it, and roll back before leaving.
  const runCommand: EvaluationRunner = (bundle, context) => {
    for (const [signal, exitCode] of Object.entries(INTERRUPTS)) {
      process.on(signal, () => {
        process.exitCode = exitCode;
        interrupted.abort();
      });
    }
    return commandRunner(flags.evalCmd ?? "")(bundle, context);
  };
  return {
    atlas,
    policyFile: flags.policy,
    against: flags.against && inputsFrom(flags.against, { ...flags, run: undefined, format: undefined }, { atlas }),
    evaluationRunner: flags.evalCmd === undefined ? undefined : runCommand,
    evaluationTimeoutMs: flags.evalTimeout * 1000,
    signal: interrupted.signal,
    onWarning: warn,
  };
}
