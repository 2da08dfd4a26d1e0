#!/usr/bin/env node
import { createProgram } from "./program";
import { reportError } from "./report-error";

// A reader that has seen enough, such as `head`, closes the pipe. That is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  await createProgram().parseAsync();
} catch (error) {
  process.exitCode = await reportError(error);
}
