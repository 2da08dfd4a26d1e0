import { type DiagnoseInput, type InputOptions, readInputs } from "@faultpath/pipeline/inputs";
import { maskSecrets } from "@faultpath/trace";
import { UsageError } from "../report-error";
import type { InputFlags } from "./flags";
import { note, progress, warn } from "./output";

const NAMED = 20;

/** Streams what the paths hold, or else stdin. Warnings, skipped files and the progress bar go to stderr. */
export function inputsFrom(
  paths: readonly string[],
  flags: InputFlags,
  more: Pick<InputOptions, "atlas" | "allowEmptyFindings"> = {},
): AsyncGenerator<DiagnoseInput> {
  return streamFrom(
    paths,
    flags,
    (named, options) => readInputs(named, { ...options, ...more }),
    ({ id }) => id,
  );
}

/** The same for anything that `read` makes of them. */
export async function* streamFrom<Item>(
  paths: readonly string[],
  flags: InputFlags,
  read: (paths: readonly string[], options: InputOptions) => AsyncIterable<Item>,
  idOf: (item: Item) => string,
): AsyncGenerator<Item> {
  if (paths.length === 0 && process.stdin.isTTY) throw new UsageError("Name a file or a folder, or pipe a trace in.");
  const { format, strict, run, maxRecordMb, maxDepth, maxGzipRatio } = flags;
  const skipped: string[] = [];
  let [warnings, skips, found] = [0, 0, false];
  try {
    for await (const item of read(paths.length > 0 ? paths : ["-"], {
      format,
      strict,
      limits: { maxRecordMb, maxDepth, maxGzipRatio },
      onProgress: (state) => progress.update(state),
      onWarning: (message) => ++warnings <= NAMED && warn(message),
      onSkipped: (file, reason) => ++skips <= NAMED && skipped.push(`  ${file}: ${reason}`),
    })) {
      // An id is printed masked, and that is the form in which it comes back.
      if (run !== undefined && maskSecrets(idOf(item)) !== maskSecrets(run)) continue;
      found = true;
      yield item;
    }
  } finally {
    progress.clear();
    if (warnings > NAMED) warn(`${warnings - NAMED} more like these. --strict stops at the first.`);
    if (skips > 0) note(`Skipped ${skips} ${skips === 1 ? "file" : "files"}:`);
    for (const line of skipped) note(line);
    if (skips > NAMED) note(`  and ${skips - NAMED} more`);
  }
  if (!found)
    throw new UsageError(
      `No run has the id "${run}". \`diagnose --each --detail brief\` lists the runs with their ids.`,
    );
}
