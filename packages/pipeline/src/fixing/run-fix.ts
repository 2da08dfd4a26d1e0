import type { Atlas } from "@faultpath/atlas";
import { explain, type Resolution } from "@faultpath/resolver";
import { InputError } from "../inputs/input-error";
import { openProject } from "../project";
import { digestOf } from "../replay/digest";
import { readState, withState } from "../state/with-state";
import { type Acted, actOnProposal, type Subject } from "./act-on-proposal";
import type { FixOptions, FixResult } from "./fix-result";
import { type Proposal, proposeFixes } from "./propose-fixes";

/** The second half of the pipeline: plans fixes for what `runDiagnosis` found, gates them, and applies them if it may. */
export async function runFix(diagnosis: Resolution, options: FixOptions = {}): Promise<FixResult> {
  if (!Array.isArray(diagnosis?.root_ranking)) {
    throw new InputError("runFix takes what runDiagnosis returns. For matcher output or a run, call runPipeline.");
  }
  const atlas = options.atlas ?? (await openProject(options)).atlas;
  const explained = { explanation: explain(diagnosis, { atlas }), ...diagnosis };
  return fixSubject({ diagnosis: explained, digest: digestOf(diagnosis.failures) }, { ...options, atlas });
}

export async function fixSubject(subject: Subject, options: FixOptions & { atlas: Atlas }): Promise<FixResult> {
  const { diagnosis } = subject;
  if (!options.record && !options.autoApply) {
    const proposal = await proposeFixes(await readState(options), diagnosis, options);
    return report(diagnosis, proposal, { trial: proposal.trial, statuses: new Map() });
  }
  return withState(options, async (state) => {
    const proposal = await proposeFixes(state, diagnosis, options);
    return report(diagnosis, proposal, await actOnProposal(state, proposal, subject, options));
  });
}

function report(diagnosis: Resolution, { plan, fixes, gate }: Proposal, { trial, statuses }: Acted): FixResult {
  const [root] = diagnosis.root_ranking;
  return {
    summary: {
      root_cause: root?.id ?? null,
      root_confidence: root?.score ?? null,
      failure_count: diagnosis.failures.length,
      fix_count: fixes.length,
      gate_mode: gate.mode,
      gate_score: gate.score,
      applied: [...statuses.values()].includes("applied"),
    },
    ...plan,
    fixes: fixes.map((fix) => ({ ...fix, status: statuses.get(fix) ?? (fix.kind === "edit" ? "proposed" : fix.kind) })),
    evaluation: trial?.evaluation ?? null,
  };
}
