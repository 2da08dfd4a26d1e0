// `npm test`: arguments go to vitest, so `npm test -- packages/resolver` runs one package's tests.
import { join } from "node:path";
import { build, install, node, root } from "./workspace.mjs";

install();
build("all");
node(join(root, "node_modules", "vitest", "vitest.mjs"), ["run", ...process.argv.slice(2)], { stdout: process.stdout });
