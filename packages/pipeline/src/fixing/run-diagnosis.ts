import type { MatcherOutput } from "@faultpath/atlas";
import type { Telemetry } from "@faultpath/matcher";
import { explain, type Resolution, resolve } from "@faultpath/resolver";
import type { Run } from "@faultpath/trace";
import { analyzeDocument, analyzeRun, type DiagnoseOptions } from "../diagnose/diagnose-run";

export type PipelineInput = MatcherOutput | Telemetry | Run;

export type ExplainedResolution = Resolution & { explanation: string };

export const isRun = (input: PipelineInput): input is Run => Array.isArray(Object(input).steps) && "ending" in input;

/** The first half of the pipeline: the input's causes, ready for `runFix`. It is pure. */
export function runDiagnosis(input: PipelineInput, options: DiagnoseOptions = {}): ExplainedResolution {
  if (Array.isArray(input)) {
    const resolution = resolve(input, options);
    return { ...resolution, explanation: explain(resolution, options) };
  }
  const { resolution, diagnosis } = isRun(input) ? analyzeRun(input, options) : analyzeDocument(input, options);
  return { ...resolution, explanation: diagnosis.explanation };
}
