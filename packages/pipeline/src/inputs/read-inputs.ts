import type { Atlas } from "@faultpath/atlas";
import { type Entry, type NamedReadOptions, readBytes, readRuns } from "@faultpath/formats";
import { type FileReadOptions, readFiles } from "@faultpath/formats/node";
import { isDocument, isObject, parseDocument } from "./documents";
import type { DiagnoseInput } from "./input";

interface DocumentOptions {
  /** Its packs' fields count as telemetry too. */
  atlas?: Atlas;
  /** Reads `[]` as matcher output with no findings. By default it is refused, since an empty trace looks the same. */
  allowEmptyFindings?: boolean;
}

export interface InputOptions extends Omit<FileReadOptions, "claim">, DocumentOptions {
  /** Part of a file was passed over. */
  onWarning?(message: string): void;
  /** A file in a folder is not a trace. */
  onSkipped?(file: string, reason: string): void;
}

/** Streams the runs, telemetry and matcher output in files, folders and `-`. Throws if there are none. */
export async function* readInputs(paths: readonly string[], options: InputOptions = {}): AsyncGenerator<DiagnoseInput> {
  for await (const entry of readFiles(paths, { ...options, claim: claimOf(options) })) {
    if (entry.type === "warning") options.onWarning?.(entry.message);
    else if (entry.type === "skipped") options.onSkipped?.(entry.file, entry.reason);
    else yield toInput(entry, options);
  }
}

/** The same for one file's content, as bytes, text or parsed JSON. */
export async function parseInputs(
  content: unknown,
  options: Omit<NamedReadOptions, "claim"> & DocumentOptions = {},
): Promise<{ inputs: DiagnoseInput[]; warnings: string[] }> {
  const readOptions = { ...options, claim: claimOf(options) };
  const { entries, warnings } =
    content instanceof Uint8Array ? await readBytes(content, readOptions) : readRuns(content, readOptions);
  const inputs = entries.flatMap((entry) =>
    entry.type === "run" || entry.type === "claimed" ? [toInput(entry, options)] : [],
  );
  return { inputs, warnings };
}

function claimOf({ atlas, allowEmptyFindings = false }: DocumentOptions) {
  return (record: unknown) =>
    Array.isArray(record) && record.length === 0 ? allowEmptyFindings : isDocument(record, atlas);
}

function toInput(entry: Extract<Entry, { type: "run" | "claimed" }>, { atlas }: DocumentOptions): DiagnoseInput {
  const { file: source, line = 1 } = entry.place;
  if (entry.type === "run") return { kind: "run", id: entry.run.id, source, run: entry.run };
  const { record } = entry;
  const id = isObject(record) && ["string", "number"].includes(typeof record.id) ? String(record.id) : entry.id;
  return {
    kind: "document",
    id,
    source,
    document: parseDocument(record, atlas, line > 1 ? `${source}, line ${line}` : source),
  };
}
