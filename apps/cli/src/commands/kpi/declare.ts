import type { Command } from "commander";
import { examples } from "../../shared/flags";

export function declareKpi(program: Command): void {
  program
    .command("kpi")
    .description("show the health of the fix loop, and each fix's track record")
    .option("--policy <file>", "take the targets from this policy instead of faultpath.policy.yaml")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples([["faultpath kpi", "six KPIs over the last 30 runs of fix"]]))
    .action(async (flags) => (await import("./run")).runKpi(flags));
}
