import type { Command } from "commander";

/** Commander hands a mistyped subcommand to the default one, which would only complain of too many arguments. */
export function refuseUnknownSubcommands(parent: Command): void {
  parent.hook("preSubcommand", () => {
    const [word] = parent.args;
    const names = parent.commands.map((command) => command.name());
    if (word === undefined || word.startsWith("-") || names.includes(word)) return;
    parent.error(`error: unknown command '${word}'. Use one of ${names.join(", ")}.`);
  });
}
