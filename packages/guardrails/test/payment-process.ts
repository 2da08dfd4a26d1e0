// An agent that approves and makes one payment, and kills itself at the nth point on the way.
import { appendFileSync } from "node:fs";
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { createGuard } from "../src";
import { fileStore } from "../src/node";

const [folder, killAt] = process.argv.slice(2);
let points = 0;
const point = () => ++points === Number(killAt) && process.kill(process.pid, "SIGKILL");

const { rename } = fs;
fs.rename = async (from, to) => {
  point();
  await rename(from, to);
  point();
};
syncBuiltinESMExports();

const guard = createGuard({ approvals: { dangerous_tools: ["pay"] } }, { store: fileStore(folder) });
const run = await guard.resumeRun("chat");
run.checkTools([{ id: "1", name: "pay", args: {} }]);
await run.approve("1");
const pay = () => {
  point();
  appendFileSync(join(folder, "payments"), "x");
  point();
  return "paid";
};
console.log(JSON.stringify({ result: await run.safeTool("pay", {}, pay, { id: "1" }), points }));
