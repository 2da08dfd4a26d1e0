import { Command } from "commander";
import { description, version } from "../package.json";

/** Declares every command. Each one loads its work with `import()` when it runs, to keep start-up short. */
export function createProgram(): Command {
  const program = new Command("faultpath").description(description).version(version).exitOverride();
  program.showHelpAfterError("Add --help to see the usage.");

  return program;
}
