function traitsOf({ mandatory, argChoices, defaultValue, envVar, conflictsWith = [] }) {
  const traits = [
    mandatory && "required",
    argChoices && `one of ${argChoices.join(", ")}`,
    defaultValue !== undefined && `default ${JSON.stringify(defaultValue)}`,
    envVar && `or $${envVar}`,
    conflictsWith.length > 0 && `not with ${conflictsWith.join(", ")}`,
  ].filter(Boolean);
  return traits.length > 0 ? `  (${traits.join("; ")})` : "";
}

function usageOf(argument) {
  const name = argument.name() + (argument.variadic ? "..." : "");
  return argument.required ? `<${name}>` : `[${name}]`;
}

/** Every command with its arguments and flags, less the help text, which may change freely. */
export function describeCommands(command, parents = []) {
  const path = [...parents, command.name()];
  const usage = [...path, ...command.registeredArguments.map(usageOf)].join(" ");
  const flags = command.options.map((option) => `  ${option.flags}${traitsOf(option)}`).sort();
  const subcommands = command.commands.map((subcommand) => describeCommands(subcommand, path)).sort();
  return [`${[usage, ...flags].join("\n")}\n`, ...subcommands].join("\n");
}
