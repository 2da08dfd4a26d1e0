import type { Command } from "commander";
import { examples } from "../../shared/flags";

export function declareHook(program: Command): void {
  program
    .command("hook")
    .description("answer a coding agent's hook event, read as JSON from stdin")
    .option("--agent [name]", "whose event it is: claude-code (the default), codex, gemini-cli or cursor")
    // Agents take exit code 2 for a refusal, so not even bad usage may end in it.
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText(
      "after",
      examples([["faultpath init --agent claude-code", "set the hooks up; the agent then calls this"]]),
    )
    .action(async (flags: { agent?: string | true }) => (await import("./run")).run(flags));
}
