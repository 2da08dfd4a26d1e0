// `npm start`: runs the CLI from this checkout, on a sample run if there are no arguments.
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { build, cli, install, root } from "./workspace.mjs";

install();
build("cli");

// npm runs scripts in the root, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? root);
const sample = relative(process.cwd(), join(root, "fixtures", "runs", "checkout.json"));
const args = process.argv.slice(2);
process.argv = [process.execPath, cli, ...(args.length > 0 ? args : ["diagnose", sample])];
await import(pathToFileURL(cli).href);
