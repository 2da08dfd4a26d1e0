import type { Finding, MatcherOutput, Owner } from "@faultpath/atlas";
import { ResolverError } from "./resolver-error";

interface Field {
  name: keyof Finding;
  required?: true;
  expected: string;
  accepts(value: unknown): boolean;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const isBoolean = (value: unknown) => typeof value === "boolean";
const isText = (value: unknown) => typeof value === "string";
const isStep = (value: unknown) => Number.isInteger(value) && (value as number) >= 0;
const isScalar = (value: unknown) => isText(value) || isBoolean(value) || Number.isFinite(value);
const isMapOf = (accepts: (value: unknown) => boolean) => (value: unknown) =>
  isObject(value) && Object.values(value).every(accepts);

const OWNERS: Record<Owner, true> = { model: true, tool: true, harness: true, provider: true, user: true };

// Checked by hand because a schema library would outweigh the whole resolver, in a browser bundle and at start-up.
const FIELDS: Field[] = [
  { name: "failure_id", required: true, expected: "a failure's id", accepts: (id) => isText(id) && id !== "" },
  { name: "diagnosed", required: true, expected: "true or false", accepts: isBoolean },
  {
    name: "confidence",
    required: true,
    expected: "a number from 0 to 1",
    accepts: (value) => typeof value === "number" && value >= 0 && value <= 1,
  },
  { name: "signals", expected: "an object whose values are true or false", accepts: isMapOf(isBoolean) },
  { name: "step", expected: "a whole number of 0 or more", accepts: isStep },
  { name: "last_step", expected: "a whole number of 0 or more", accepts: isStep },
  { name: "recovered", expected: "true or false", accepts: isBoolean },
  { name: "summary", expected: "text", accepts: isText },
  {
    name: "owner",
    expected: `one of ${Object.keys(OWNERS).join(", ")}`,
    accepts: (value) => isText(value) && Object.hasOwn(OWNERS, value),
  },
  {
    name: "evidence",
    expected: 'a list of { "step", "quote" }',
    accepts: (list) =>
      Array.isArray(list) && list.every((item) => isObject(item) && isStep(item.step) && isText(item.quote)),
  },
  { name: "details", expected: "an object of text, numbers and booleans", accepts: isMapOf(isScalar) },
];

/** Checks that a value is matcher output and returns it unchanged. The error names the entry and the field. */
export function parseMatcherOutput(value: unknown): MatcherOutput {
  if (!Array.isArray(value)) {
    refuse(`Matcher output must be a list of { "failure_id", "diagnosed", "confidence" }, not ${show(value)}.`);
  }
  const diagnosedAt = new Map<string, number>();
  for (let index = 0; index < value.length; index++) {
    const finding = parseFinding(value[index], index);
    if (!finding.diagnosed) continue;
    const earlier = diagnosedAt.get(finding.failure_id);
    if (earlier !== undefined) {
      refuse(
        `Entries ${earlier + 1} and ${index + 1} of the matcher output both diagnose ${show(finding.failure_id)}. ` +
          "Keep one entry for each failure.",
      );
    }
    diagnosedAt.set(finding.failure_id, index);
  }
  return value;
}

function parseFinding(entry: unknown, index: number): Finding {
  if (!isObject(entry)) refuse(`Entry ${index + 1} of the matcher output must be an object, not ${show(entry)}.`);
  for (const { name, required, expected, accepts } of FIELDS) {
    const value = entry[name];
    if (value === undefined ? !required : accepts(value)) continue;
    const id = isText(entry.failure_id) ? ` (${show(entry.failure_id)})` : "";
    const place = `Entry ${index + 1} of the matcher output${id}`;
    if (value === undefined) refuse(`${place} has no "${name}". Add it, as ${expected}.`);
    const found = typeof value === "object" && value !== null ? "an invalid" : `${show(value)} as its`;
    refuse(`${place} has ${found} "${name}", which must be ${expected}.`);
  }
  return entry as unknown as Finding;
}

function show(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (isObject(value)) return "an object";
  if (!isText(value)) return String(value);
  return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
}

function refuse(message: string): never {
  throw new ResolverError("FAULTPATH_BAD_MATCHER_OUTPUT", message);
}
