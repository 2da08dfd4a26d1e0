import fc from "fast-check";
import { expect, it } from "vitest";
import { callFingerprint, resultFingerprint } from "./fingerprint";

it("ignores the order of keys, at any depth, and nothing else", () => {
  expect(callFingerprint("f", { a: 1, b: { c: 2, d: 3 } })).toBe(callFingerprint("f", { b: { d: 3, c: 2 }, a: 1 }));
  expect(callFingerprint("f", { a: [1, 2] })).not.toBe(callFingerprint("f", { a: [2, 1] }));
  expect(callFingerprint("f", { a: 1 })).not.toBe(callFingerprint("f", { a: "1" }));
  expect(callFingerprint("f", { a: new Set([1]) })).not.toBe(callFingerprint("f", { a: new Set([2]) }));
  expect(callFingerprint("f", {})).not.toBe(callFingerprint("g", {}));
});

it("is the same for any object and its keys reversed", () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (args) => {
      expect(callFingerprint("f", Object.fromEntries(Object.entries(args).reverse()))).toBe(callFingerprint("f", args));
    }),
  );
});

it.each([
  ["at 2026-03-02T10:00:01.123Z: none", "at 2026-03-02T10:00:09.870Z: none"],
  ["[10:00:01] 2 failed in 0.41s", "[10:04:59] 2 failed in 1.07s"],
  ['{"took_ms": 65, "request_id": "a4c1"}', '{"took_ms": 7, "request_id": "9fae"}'],
  ['{"createdAt": 1772442000}', '{"createdAt": 1772442031}'],
  ["error 0b9e6f0e-8f3c-4a55-9d55-6f1a8e2c7b10", "error 7c2d1a44-0e1b-4f7e-a1c3-2b9d0e5f6a77"],
  ["<Row at 0x7f3a2c001d60>", "<Row at 0x7f3a2c0019a0>"],
  ["denied (req_8Hq2LmZ0)", "denied (req_Vb71xPa9)"],
])("counts %s as the same result as %s", (a, b) => {
  expect(resultFingerprint(a)).toBe(resultFingerprint(b));
});

it.each([
  ['{"progress": 10}', '{"progress": 20}'],
  ["2 failed in 0.41s", "1 failed in 0.41s"],
  ['{"order": "FAC-3301"}', '{"order": "FAC-3302"}'],
  ["departs 2026-03-02 at 08:10", "departs 2026-03-03 at 08:10"],
  ["departs 08:10", "departs 15:30"],
  ['{"balance": 1772442000}', '{"balance": 1772442031}'],
])("tells %s from %s", (a, b) => {
  expect(resultFingerprint(a)).not.toBe(resultFingerprint(b));
});
