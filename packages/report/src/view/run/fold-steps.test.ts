import fc from "fast-check";
import { expect, it } from "vitest";
import { around, foldSteps } from "./fold-steps";

it("accounts for every step once, in order, and shows those asked for", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 600 }), fc.array(fc.nat()), (total, picks) => {
      const wanted = picks.map((pick) => (pick % total) + 1);
      const rows = foldSteps(total, wanted.map(around));
      const range = ([first, last]) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
      expect(rows.flatMap((row) => row.step ?? range(row.hidden))).toEqual(range([1, total]));
      expect(rows.map((row) => row.step)).toEqual(expect.arrayContaining(wanted));
    }),
  );
});
