#!/usr/bin/env node
import { Command } from "commander";
import { description, version } from "../package.json";
import { declareServerCommands } from "./commands";

const program = new Command("faultpath-server").description(description).version(version);
program.exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));
declareServerCommands(program, { serveByDefault: true });

await program.parseAsync().catch((error) => {
  if (!String(error?.code).startsWith("FAULTPATH_")) throw error;
  program.error(`faultpath-server: ${error.message}`);
});
