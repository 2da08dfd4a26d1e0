import { type Span, spansToRun } from "@faultpath/formats/otlp";
import type { Diagnosis } from "@faultpath/pipeline";
import { diagnoseRun } from "@faultpath/pipeline/diagnose";
import { diagnoseInput, parseInputs } from "@faultpath/pipeline/inputs";
import type { DiagnosedInput } from "@faultpath/store";
import { maskJson } from "@faultpath/trace";
import { createPacer } from "./scheduling";
import type { WorkerOptions } from "./settings";

export interface DiagnosedUpload {
  entries: DiagnosedInput[];
  warnings: string[];
}

/** All that it returns is masked. */
export interface Diagnoser {
  upload(body: Uint8Array, options: { source: string; format?: string; outcome?: "failed" }): Promise<DiagnosedUpload>;
  /** Takes stored spans, which are masked already. */
  trace(spans: unknown[]): DiagnosedInput[];
}

export function createDiagnoser(
  { atlas, policy }: Pick<WorkerOptions, "atlas" | "policy">,
  onDiagnosis: (diagnosis: Diagnosis) => void = () => {},
): Diagnoser {
  return {
    async upload(body, { source, format, outcome }) {
      const pace = createPacer();
      const { inputs, warnings } = await parseInputs(body, { name: source, format, atlas });
      const entries: DiagnosedInput[] = [];
      for (const input of inputs) {
        await pace();
        // Diagnosed as it came, so that the result is the command line's.
        const diagnosis = diagnoseInput(input, { atlas, policy, outcome });
        onDiagnosis(diagnosis);
        const stored = input.kind === "run" ? { run: input.run } : { id: input.id, document: input.document };
        entries.push(maskJson({ input: stored, diagnosis }));
      }
      return { entries, warnings };
    },

    trace(spans) {
      const run = spansToRun(spans as Span[]);
      if (!run) return [];
      const diagnosis = diagnoseRun(run, { source: "otlp", atlas, policy });
      onDiagnosis(diagnosis);
      // Parsing can bring to light a secret that the span's text hid, such as one split over two attributes.
      return [maskJson({ input: { run }, diagnosis })];
    },
  };
}
