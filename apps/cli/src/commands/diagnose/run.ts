import { diagnoseInput } from "@faultpath/pipeline/inputs";
import { projectFrom } from "../../shared/open-project";
import { inputsFrom } from "../../shared/read-inputs";
import type { DiagnoseFlags } from "./declare";
import { printerFor } from "./printers";

export async function run(named: string[], flags: DiagnoseFlags): Promise<void> {
  const paths = flags.last ? (await import("./last-transcript")).lastTranscript(named) : named;
  const { atlas, policy } = await projectFrom(flags);
  const { outcome, detail, failOn } = flags;
  const reword = flags.llm ? (await import("./reword")).reworderFor(flags, atlas) : undefined;
  const printers = [printerFor(flags)];
  if (flags.html !== undefined) printers.push((await import("./html-file")).htmlFile(flags.html, atlas));

  for await (const input of inputsFrom(paths, flags, { atlas })) {
    const diagnosis = diagnoseInput(input, { atlas, policy, outcome, detail });
    if (failOn && (diagnosis.status === "failed" || diagnosis.status === failOn)) process.exitCode = 1;
    if (reword) diagnosis.explanation = await reword(diagnosis);
    for (const printer of printers) await printer.add(diagnosis, input.kind === "run" ? input.run : undefined);
  }
  for (const printer of printers) await printer.end?.();
}
