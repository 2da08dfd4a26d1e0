import { approvePatch, listPatches, rejectPatch, showPatch } from "@faultpath/pipeline";
import { plain, renderApproval, renderPatch, renderPatches } from "@faultpath/report";
import type { EvaluationFlags } from "../../shared/evaluation-flags";
import { evaluationOptions } from "../../shared/evaluation-options";
import type { ProjectFlags } from "../../shared/flags";
import { projectFrom } from "../../shared/open-project";
import { print, printJson, terminal, warn } from "../../shared/output";

type Flags = ProjectFlags & { json?: boolean };

const stateOptions = (flags: Flags) => ({ policyFile: flags.policy, onWarning: warn });

export async function list(flags: Flags): Promise<void> {
  const patches = await listPatches(stateOptions(flags));
  await (flags.json ? printJson({ patches }) : print(renderPatches(patches, terminal())));
}

export async function show(id: string, flags: Flags): Promise<void> {
  const patch = await showPatch(id, stateOptions(flags));
  await (flags.json ? printJson(patch) : print(renderPatch(patch, terminal())));
}

export async function approve(id: string, flags: Flags & EvaluationFlags): Promise<void> {
  const { atlas } = await projectFrom(flags);
  const approval = await approvePatch(id, evaluationOptions(flags, atlas));
  await (flags.json ? printJson(approval) : print(renderApproval(approval, terminal())));
}

export async function reject(id: string, flags: Flags): Promise<void> {
  const patch = await rejectPatch(id, stateOptions(flags));
  await (flags.json ? printJson(patch) : print(`Rejected ${plain(patch.id)}.\n`));
}
