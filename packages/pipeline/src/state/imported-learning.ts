import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { TrackRecords } from "@faultpath/autofix";
import * as z from "zod";
import { fixTypeSchema } from "./history";
import { StateError } from "./state-error";
import { readJson } from "./stored-json";

const totals = z
  .object({ attempts: z.int().min(0), rollback: z.int().min(0), effectiveness_score: z.number().min(0).max(1) })
  .transform((record) => ({
    attempts: record.attempts,
    rollbacks: record.rollback,
    effectiveness: record.effectiveness_score,
  }));

const store = z.record(z.string(), z.partialRecord(fixTypeSchema, totals));

/** The learning store of the Python tool, which is only ever read. */
export async function readImportedLearning(folder: string | undefined): Promise<TrackRecords> {
  const named = folder ?? (process.env.ATLAS_LEARNING_DIR || undefined);
  if (named !== undefined && !(await stat(named).catch(() => undefined))?.isDirectory()) {
    const message = `The learning store ${named} is not a folder. Give the folder that holds fix_effectiveness.json.`;
    throw new StateError("FAULTPATH_FILE_SYSTEM", message);
  }
  const found = named ?? (process.env.ATLAS_ROOT && join(process.env.ATLAS_ROOT, "learning"));
  return (found && (await readJson(join(found, "fix_effectiveness.json"), store))) || {};
}
