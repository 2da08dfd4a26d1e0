// npm runs this when it installs faultpath from a git URL. It knows no `workspace:` ranges, so pnpm builds the command.
import { join } from "node:path";
import { build, install, node, root } from "./workspace.mjs";

if (!process.env.npm_config_user_agent?.startsWith("pnpm")) {
  // Those of `npm install --global` would send pnpm's install to the global folder too.
  for (const name of ["global", "prefix", "location"]) delete process.env[`npm_config_${name}`];
  install();
  build("cli");
  node(join(root, "node_modules", "pnpm", "bin", "pnpm.cjs"), ["--silent", "--filter=faultpath", "run", "prepack"]);
}
