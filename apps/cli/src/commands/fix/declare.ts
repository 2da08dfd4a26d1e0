import { type Command, Option } from "commander";
import { addEvaluationFlags } from "../../shared/evaluation-flags";
import { addInputFlags, addProjectFlags, examples, runFlag, wholeNumber } from "../../shared/flags";

export function declareFix(program: Command): void {
  const command = program
    .command("fix")
    .description("plan a change of the policy that stops a failure, and gate it")
    .argument("[inputs...]", "traces, telemetry or matcher output: files, folders or -")
    .option("--top-k <n>", "how many fixes to plan at most", wholeNumber, 1)
    .option("--use-learning", "let each fix's track record move its priority and score")
    .option("--auto-apply", "apply the fixes if the gate says auto_apply")
    .addOption(
      new Option("--outcome <outcome>", "say how the run really went, as a label for `kpi`").choices(["failed", "ok"]),
    )
    .addOption(runFlag())
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples([
        ["faultpath fix run.json", "propose a fix"],
        ["faultpath fix run.json --against runs/", "and replay it on recorded runs"],
        ["faultpath fix run.json --use-learning --auto-apply", "apply it, if its track record allows"],
      ]),
    )
    .action(async (inputs, flags) => (await import("./run")).runFixCommand(inputs, flags));
  addProjectFlags(addInputFlags(addEvaluationFlags(command)));
}
