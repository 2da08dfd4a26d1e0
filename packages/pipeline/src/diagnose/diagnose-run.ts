import { type Atlas, builtInAtlas, type Finding, type MatcherOutput } from "@faultpath/atlas";
import { planFixes } from "@faultpath/autofix";
import { gateFixes } from "@faultpath/gate";
import { type Examination, examine, type Telemetry } from "@faultpath/matcher";
import type { Policy } from "@faultpath/policy";
import { type Detail, explain, parseMatcherOutput, type Resolution, resolve } from "@faultpath/resolver";
import { maskSecrets, type Run } from "@faultpath/trace";
import type { Diagnosis, RunSummary, Status } from "../diagnosis";
import { describeFailures, rootCauseOf } from "./describe-failures";
import { riskOf } from "./risk";
import { summarizeRun, wasteOf } from "./summarize-run";

export interface DiagnoseOptions {
  /** The file that the input came from. */
  source?: string;
  atlas?: Atlas;
  policy?: Policy;
  /** The caller knows that the run went wrong, so a step is named even if it has to be guessed. */
  outcome?: "failed";
  /** How much the explanation says. */
  detail?: Detail;
}

const TOO_LITTLE = "insufficient_observability";
const UNMODELED: Finding = { failure_id: "unmodeled_failure", diagnosed: true, confidence: 0 };

/** Diagnoses one run. It is pure: the same run, atlas and policy give the same document. */
export function diagnoseRun(run: Run, options: DiagnoseOptions = {}): Diagnosis {
  return analyzeRun(run, options).diagnosis;
}

/** Diagnoses telemetry or matcher output, neither of which has steps. */
export function diagnoseDocument(
  document: Telemetry | MatcherOutput,
  options: DiagnoseOptions & { id?: string } = {},
): Diagnosis {
  return analyzeDocument(document, options).diagnosis;
}

/** A diagnosis with the resolution behind it, from which fixes can be planned anew. */
interface Analysis {
  diagnosis: Diagnosis;
  resolution: Resolution;
}

export function analyzeRun(run: Run, options: DiagnoseOptions): Analysis {
  return diagnose(summarizeRun(run, options.source ?? ""), examine(run, options), run, options);
}

export function analyzeDocument(
  document: Telemetry | MatcherOutput,
  options: DiagnoseOptions & { id?: string },
): Analysis {
  const { source = "", id = source } = options;
  const format = Array.isArray(document) ? "matcher-output" : "telemetry";
  const examination = Array.isArray(document)
    ? { findings: parseMatcherOutput(document), hints: () => [], guess: () => undefined }
    : examine(document, options);
  return diagnose({ id, source, format, steps: 0, tool_calls: 0, tool_errors: 0 }, examination, undefined, options);
}

function diagnose(
  summary: RunSummary,
  examined: Examination,
  run: Run | undefined,
  options: DiagnoseOptions,
): Analysis {
  const { atlas = builtInAtlas, policy, outcome, detail } = options;
  const diagnosed = examined.findings.filter((finding) => finding.diagnosed);
  // Missing observability says that nothing can be seen, which is no cause of anything.
  const found = diagnosed.filter((finding) => finding.failure_id !== TOO_LITTLE);
  const isGuess = outcome === "failed" && found.length === 0;
  const isBlind = found.length === 0 && (diagnosed.length > 0 || run?.steps.every(isInstruction) === true);

  const findings = isGuess ? [examined.guess() ?? UNMODELED] : isBlind ? diagnosed : found;
  const resolution = resolve(findings, { atlas });
  const failures = describeFailures(resolution, atlas);
  const root = isGuess || !isBlind ? rootCauseOf(resolution, atlas, run) : null;
  const evidenced = found.length > 0 ? failures : [];
  const hints = examined.hints();

  let status: Status = isBlind ? "unknown" : "healthy";
  if (found.length > 0) status = found.every((finding) => finding.recovered) ? "degraded" : "failed";
  if (outcome === "failed") status = "failed";

  let explanation = isBlind ? BLIND : HEALTHY;
  if (isGuess) explanation = explainGuess(findings[0]);
  else if (found.length > 0) explanation = explain(resolution, { atlas, detail });

  const diagnosis: Diagnosis = {
    schema_version: 1,
    run: { ...summary, id: maskSecrets(summary.id) },
    status,
    risk: riskOf(evidenced, hints, summary.steps),
    root_cause: root && { ...root, basis: isGuess ? "guess" : "evidence" },
    failures,
    causal_paths: root ? resolution.causal_paths : [],
    ...(resolution.paths_capped && { paths_capped: resolution.paths_capped }),
    explanation,
    ...(found.length > 0
      ? gateFixes(planFixes(resolution, { atlas, policy }), resolution, { atlas, settings: policy?.gate })
      : { fixes: [], gate: { mode: null, score: null } }),
    hints,
    waste: wasteOf(run, evidenced),
  };
  return { diagnosis, resolution };
}

const isInstruction = ({ kind }: Run["steps"][number]) => kind === "system" || kind === "user";

const HEALTHY = "No known failure was found. That does not show that the answer is right.";
const BLIND = "The input shows too little of what the agent did to say whether anything went wrong.";

function explainGuess(guess: Finding | undefined): string {
  const place = guess?.step === undefined ? "" : ` As a guess, start at step ${guess.step}: ${guess.summary}.`;
  return `No known failure explains why this run failed.${place}`;
}
