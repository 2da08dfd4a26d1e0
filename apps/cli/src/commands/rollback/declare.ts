import type { Command } from "commander";
import { examples } from "../../shared/flags";

export function declareRollback(program: Command): void {
  program
    .command("rollback")
    .description("restore the policy as it was before a fix")
    .argument("[id]", "the fix to undo (default: the last one applied)")
    .option("--force", "restore it even if it has been edited by hand since, and keep a copy of the edited file")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples([["faultpath rollback", "undo the last fix"]]))
    .action(async (id, flags) => (await import("./run")).runRollback(id, flags));
}
