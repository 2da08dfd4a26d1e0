import type { Command } from "commander";
import { addEvaluationFlags } from "../../shared/evaluation-flags";
import { addProjectFlags, examples } from "../../shared/flags";
import { refuseUnknownSubcommands } from "../../shared/refuse-unknown-subcommands";

const ID = "the fix's id, or a start of it that fits no other";

export function declarePatches(program: Command): void {
  const patches = program
    .command("patches")
    .description("review, approve and reject the fixes that were proposed")
    .addHelpText(
      "after",
      examples([
        ["faultpath patches", "list the fixes and where each stands"],
        ["faultpath patches show ID", "see its diff, the gate's reasons and its evaluation"],
        ["faultpath patches approve ID --against runs/", "apply it, unless it disturbs a healthy run"],
      ]),
    );
  refuseUnknownSubcommands(patches);
  const subcommand = (name: string, description: string) =>
    patches
      .command(name, { isDefault: name === "list" })
      .description(description)
      .option("--json", "print the result as JSON");
  const withPolicy = (command: Command) =>
    command.option("--policy <file>", "use this policy instead of faultpath.policy.yaml");

  withPolicy(subcommand("list", "list the fixes and where each stands")).action(async (flags) =>
    (await import("./run")).list(flags),
  );
  withPolicy(subcommand("show", "show a fix's diff, the gate's reasons and its evaluation"))
    .argument("<id>", ID)
    .action(async (id, flags) => (await import("./run")).show(id, flags));
  addProjectFlags(addEvaluationFlags(subcommand("approve", "apply a fix, whatever the gate said")))
    .argument("<id>", ID)
    .action(async (id, flags) => (await import("./run")).approve(id, flags));
  withPolicy(subcommand("reject", "keep a fix from being staged or applied automatically"))
    .argument("<id>", ID)
    .action(async (id, flags) => (await import("./run")).reject(id, flags));
}
