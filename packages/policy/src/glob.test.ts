import fc from "fast-check";
import { expect, it } from "vitest";
import { matchesGlob } from "./glob";

it("agrees with the equivalent regular expression", () => {
  const over = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(over("a.*?"), over("a.*\n"), (glob, text) => {
      const pattern = glob.replaceAll(".", "\\.").replaceAll("*", ".*").replaceAll("?", ".");
      expect(matchesGlob(glob, text)).toBe(new RegExp(`^${pattern}$`, "s").test(text));
    }),
    { numRuns: 2000 },
  );
});
