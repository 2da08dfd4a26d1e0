import { rollback } from "@faultpath/pipeline";
import { plain } from "@faultpath/report";
import { print, printJson, warn } from "../../shared/output";

export async function runRollback(id: string | undefined, flags: { force?: boolean; json?: boolean }): Promise<void> {
  const result = await rollback({ id, force: flags.force, onWarning: warn });
  if (flags.json) return printJson(result);
  const state = result.removed ? "is removed, since there was none before" : "is as it was before";
  const copy = result.saved_copy ? ` The edited file is kept as ${result.saved_copy}.` : "";
  await print(`${plain(`Rolled back ${result.rolled_back.join(", ")}. ${result.file} ${state}.${copy}`)}\n`);
}
