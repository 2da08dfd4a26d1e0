import { expect, it } from "vitest";
import { checkSchema } from "./check-schema";

const booking = Object.freeze({
  type: "object",
  properties: {
    date: { type: "string", format: "date" },
    seats: { type: "integer", minimum: 1 },
    cabin: { enum: ["economy", "business"] },
    code: { type: "string", pattern: "^[A-Z]{3}$" },
    type: { anyOf: [{ type: "string" }, { type: "null" }] },
    people: { type: "array", items: { $ref: "#/$defs/person" } },
  },
  required: ["date"],
  additionalProperties: false,
  $defs: { person: { type: "object", required: ["name"] } },
});
const date = "2026-03-01";

it.each([
  [{ date, seats: 2, type: null, code: "OSL", people: [{ name: "A" }] }, []],
  [{}, ["date is required"]],
  [{ date: "next friday" }, ["date must be a date"]],
  [{ date, seats: "2" }, ["seats must be integer, not string"]],
  [{ date, seats: 0 }, ["seats: 0 is less than 1"]],
  [{ date, cabin: "first" }, ['cabin must be one of "economy","business"']],
  [{ date, code: "Oslo" }, ["code is not in the form that the schema asks for"]],
  [{ date, type: 3 }, ["type must fit one of its allowed forms"]],
  [{ date, people: [{}] }, ["people.0.name is required"]],
  [{ date, "größe x": 1 }, ["größe x is not allowed"]],
  [[], ["the value must be object, not array"]],
])("judges %j", (value, problems) => {
  expect(checkSchema(value, booking)).toEqual(problems);
});

it.each([
  ["a", { type: "STRING" }],
  [1, { type: "any" }],
  [null, { type: "string", enum: ["a"], nullable: true }],
  [1, { $ref: "elsewhere.json" }],
  [`${"a".repeat(100)}!`, { pattern: "^(a+)+$" }],
  ["b", { pattern: "^(?P<python>a)" }],
  [{}, { type: "object", required: true }],
])("finds no fault in %j under the dialect %j", (value, schema) => {
  expect(checkSchema(value, schema)).toEqual([]);
});
