import fc from "fast-check";
import { expect, it } from "vitest";
import { stripControls } from "./strip-controls";

it("removes colours, titles and reordering marks, and keeps the text", () => {
  expect(stripControls("\x1b[1;31mred\x1b[0m\x1b]0;title\x07\t\u202eé👩‍💻\r\nnext\rover\x00")).toBe(
    "red\té👩‍💻\nnext\nover",
  );
});

it("leaves no control character but tab and newline", () => {
  const text = fc.string({ unit: fc.constantFrom(..."\x1b\x9b\x07\r\n\t[]0;m\\a") });
  fc.assert(fc.property(text, (given) => !/[^\P{Cc}\t\n]/u.test(stripControls(given))));
});
