import { createHash } from "node:crypto";
import type { Run } from "@faultpath/trace";

export const digestOf = (value: unknown) =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

/** The same for a run and its copies, whatever their names and wherever they are kept. */
export const digestOfRun = (run: Run) => digestOf(run.steps.map((step) => ({ ...step, source: 0, result_source: 0 })));
