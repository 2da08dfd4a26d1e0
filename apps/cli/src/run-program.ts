import { Command } from "commander";
import { description, version } from "../package.json";
import { reportError } from "./report-error";

/** Runs the command line against the commands that `declare` adds, and sets the exit code. */
export async function runProgram(declare: (program: Command) => void): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe. That is no error.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
    process.exit();
  });
  const program = new Command("faultpath").description(description).version(version).exitOverride();
  declare(program.showHelpAfterError("Add --help to see the usage."));
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = await reportError(error);
  }
}
