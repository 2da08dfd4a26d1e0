import { readFileSync } from "node:fs";
import { shared } from "./needs";

/** The conformance cases of ../shared/reference. Call it inside a test of `describeWithShared`. */
export const referenceCases = () =>
  readFileSync(shared("reference", "cases.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
