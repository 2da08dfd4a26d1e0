import { readKpis } from "@faultpath/pipeline";
import { renderKpis } from "@faultpath/report";
import { print, printJson, terminal, warn } from "../../shared/output";

export async function runKpi(flags: { policy?: string; json?: boolean }): Promise<void> {
  const report = await readKpis({ policyFile: flags.policy, onWarning: warn });
  await (flags.json ? printJson(report) : print(renderKpis(report, terminal())));
}
