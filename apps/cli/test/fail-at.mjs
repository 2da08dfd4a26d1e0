// Preloaded into the CLI. At the FAIL_AT-th write or rename it kills the process, or fills the disk from there on.
import { promises } from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { writeFile, rename } = promises;
let left = Number(process.env.FAIL_AT);

function fail() {
  if (process.env.FAIL_BY === "kill") process.kill(process.pid, "SIGKILL");
  throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
}

promises.writeFile = async (file, text, options) => {
  if (--left > 0) return writeFile(file, text, options);
  await writeFile(file, text.slice(0, text.length / 2), options);
  fail();
};
promises.rename = async (from, to) => (--left > 0 ? rename(from, to) : fail());
syncBuiltinESMExports();
