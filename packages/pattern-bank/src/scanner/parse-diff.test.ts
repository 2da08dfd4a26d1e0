import fc from "fast-check";
import { expect, it } from "vitest";
import { parseDiff } from "./parse-diff";

const parse = (...lines) => [...parseDiff(lines.join("\n"))];

it("takes lines that look like headers for content, while the hunk has room for them", () => {
  expect(parse("--- a/q.sql", "+++ b/q.sql", "@@ -4,2 +4,2 @@", "--- old", "+++ new", " same")).toEqual([
    { path: "q.sql", binary: false, hunks: [{ start: 4, lines: ["--- old", "+++ new", " same"] }] },
  ]);
});

it("reads a hunk whose counts are wrong, up to the next file", () => {
  const files = parse(
    "--- a.js\t2026-01-01",
    "+++ a.js\t2026-01-02",
    "@@ -1 +1 @@",
    "+one",
    "+two",
    "--- b.js",
    "+++ b.js",
    "@@ -1,9 +1,9 @@",
    "+x",
  );
  expect(files.map(({ path, hunks }) => [path, hunks[0].lines])).toEqual([
    ["a.js", ["+one", "+two"]],
    ["b.js", ["+x"]],
  ]);
});

it("reads a merge's combined diff", () => {
  const [file] = parse(
    "diff --cc a.js",
    "--- a/a.js",
    "+++ b/a.js",
    "@@@ -1,2 -1,2 +1,2 @@@",
    "  same",
    "- ours",
    "++merged",
  );
  expect(file.hunks[0].lines).toEqual([" same", "-ours", "+merged"]);
});

it("stops at the signature of a mailed patch, and ignores colours and CRLF", () => {
  const [file] = parse(
    "\x1b[1m--- a/a.js\x1b[m\r",
    "+++ b/a.js\r",
    "@@ -0,0 +1 @@\r",
    "\x1b[32m+x\x1b[m\r",
    "-- ",
    "2.39.5",
  );
  expect(file).toMatchObject({ path: "a.js", hunks: [{ lines: ["+x"] }] });
});

it("keeps a folder called a or b where the diff has no prefixes", () => {
  expect(parse("diff --git a/x.js a/x.js", "--- a/x.js", "+++ a/x.js", "@@ -0,0 +1 @@", "+x")[0].path).toBe("a/x.js");
});

it("lists each file of a diff -r, binary or not", () => {
  const files = parse(
    "Binary files old/a.png and new/a.png differ",
    "--- old/b.js",
    "+++ new/b.js",
    "@@ -0,0 +1 @@",
    "+x",
  );
  expect(files.map(({ path, binary }) => [path, binary])).toEqual([
    ["new/a.png", true],
    ["new/b.js", false],
  ]);
});

it("gives only marked lines, whatever the order of its input", () => {
  const line = fc.constantFrom(
    "diff --git a/x b/x",
    "--- a/x",
    "+++ b/x",
    '+++ "b/\\303',
    "@@ -1 +1 @@",
    "@@@",
    "+a",
    "-",
    "",
    "\\",
    "rename to ",
  );
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      for (const each of parse(...lines).flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines)))
        expect(each).toMatch(/^[-+ ]/);
    }),
  );
});
