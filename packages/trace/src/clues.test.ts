import { expect, test } from "vitest";
import { clueFinder } from "./clues";

const rules = [{ clues: ["://"] }, { clues: ["token", "contraseña"] }, { clues: ["private key"] }];
const rulesFor = clueFinder(rules);

test("gives each rule once and in order, whatever the case of its clues", () => {
  expect(rulesFor("A PRIVATE KEY, a Token, a token and https://")).toEqual(rules);
  expect(rulesFor("CONTRASEÑA")).toEqual([rules[1]]);
  expect(rulesFor("A broken public key")).toEqual([]);
});

test.each(["x", "é", "語", "😀"])("finds a clue wherever it falls in a long text of %s", (filler) => {
  for (let length = 4080; length < 4100; length++) {
    const before = filler.repeat(length).slice(0, length);
    expect(rulesFor(`${before}contraseña${before}`)).toEqual([rules[1]]);
  }
});
