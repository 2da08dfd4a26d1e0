import {
  type DecodedOtlpRequest,
  decodeOtlpRequest,
  type OtlpEncoding,
  type Span,
  spansToRun,
} from "@faultpath/formats/otlp";
import { diagnoseRun } from "@faultpath/pipeline/diagnose";
import { diagnoseInput, parseInputs } from "@faultpath/pipeline/inputs";
import { type PackedRun, type PackedSpans, packRun, packSpans, unpackSpans } from "@faultpath/store";
import { maskJson } from "@faultpath/trace";
import { createPacer } from "../scheduling";
import type { WorkerOptions } from "../settings";

export interface Upload {
  runs: PackedRun[];
  warnings: string[];
}

/** All of the server's heavy work. It takes and returns plain data, and all that it returns is masked. */
export interface Processor {
  diagnoseUpload(body: Uint8Array, options: { source: string; format?: string; outcome?: "failed" }): Promise<Upload>;
  readSpans(
    body: Uint8Array,
    encoding: OtlpEncoding,
  ): Promise<Omit<DecodedOtlpRequest, "spans"> & { spans: PackedSpans[] }>;
  diagnoseTrace(batches: Uint8Array[], traceId: string): Promise<PackedRun | undefined>;
}

export function createProcessor({ atlas, policy }: Pick<WorkerOptions, "atlas" | "policy">): Processor {
  return {
    async diagnoseUpload(body, { source, format, outcome }) {
      const pace = createPacer();
      const { inputs, warnings } = await parseInputs(body, { name: source, format, atlas });
      const runs: PackedRun[] = [];
      for (const input of inputs) {
        // Diagnosed as it came, so that the result is the command line's.
        const diagnosis = diagnoseInput(input, { atlas, policy, outcome });
        const stored = input.kind === "run" ? { run: input.run } : { id: input.id, document: input.document };
        runs.push({ ...packRun(maskJson({ input: stored, diagnosis })), outcome });
        await pace();
      }
      return { runs, warnings };
    },

    async readSpans(body, encoding) {
      const decoded = decodeOtlpRequest(body, encoding);
      const spans = decoded.spans.map((span) => ({
        traceId: span.trace_id,
        spanId: span.span_id,
        isRoot: !span.parent_id,
        body: maskJson(span),
      }));
      return { ...decoded, spans: packSpans(spans) };
    },

    async diagnoseTrace(batches, traceId) {
      const run = spansToRun(unpackSpans<Span>(batches));
      if (!run) return undefined;
      const diagnosis = diagnoseRun(run, { source: "otlp", atlas, policy });
      // Parsing can bring to light a secret that a span's text hid, such as one behind escapes.
      return packRun(maskJson({ input: { run }, diagnosis }), traceId);
    },
  };
}
