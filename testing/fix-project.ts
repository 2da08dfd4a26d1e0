import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "./cli";

/** A project's folder, with the options that point the pipeline at it and a way to read its files. */
export function fixProject(files = {}) {
  const root = tempFolder(files);
  const path = (name = "faultpath.policy.yaml") => join(root, name);
  const read = (name = undefined) => (existsSync(path(name)) ? readFileSync(path(name), "utf8") : null);
  return { root, path, read, history: () => JSON.parse(read(".faultpath/history.json")) };
}

/** A policy under which the gate lets any unblocked fix through. */
export const OPEN_GATE = "# Ours\ngate:\n  thresholds: { auto_apply: 0.1 }   # for tests\n";

const finding = (failure_id, confidence = 0.7) => ({ failure_id, diagnosed: true, confidence });

/** Matcher output whose fix is a prompt rule, and one whose fix is a guard. */
export const HASTY = [finding("premature_model_commitment"), finding("semantic_cache_intent_bleeding")];
export const DRIFT = [finding("rag_retrieval_drift")];
