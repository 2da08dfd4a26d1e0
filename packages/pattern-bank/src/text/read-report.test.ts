import { describe, expect, it } from "vitest";
import { readReport, wordsBehind } from "./read-report";

const has = (text, feature) => readReport(text).features.has(feature);

describe("readReport", () => {
  it.each([
    ["rows were overwritten", "~overwrite"],
    ["it overwrote the row", "~overwrite"],
    ["billed 3x", "~multiple"],
    ["the edit doesn’t take effect", "~noeffect"],
    ["the edit doesnt take effect", "~noeffect"],
    ["it won't stop repeating", "~loop"],
    ["no error, but it is sent twice", "~duplicate"],
    ["it never transfers", "~transfer"],
    ["bad voiceId", "~providerfield"],
    ["Hello {{ name }}", "~placeholder"],
  ])("finds in %j the concept %s", (text, concept) => expect(has(text, concept)).toBe(true));

  it.each([
    ["nothing is duplicated", "~duplicate"],
    ["it no longer plays twice", "~duplicate"],
    ["none of the files are corrupt", "~corrupt"],
    ["the caller hangs up", "~stall"],
    ["wrapped in double quotes", "~duplicate"],
    ["a customer service line", "~wrapper"],
    ["Error: x\n    at Wrapper.duplicate (/app/a.js:1:2)", "~duplicate"],
  ])("does not find in %j the concept %s", (text, concept) => expect(has(text, concept)).toBe(false));

  it.each([
    ["the file is corrupt", "complaint"],
    ["none of the files are corrupt", "all-clear"],
    ["How do I upload a file?", "request"],
    ["Add a fallback language", "request"],
    ["Add to cart fires twice", "complaint"],
    ["the file is a PDF", "neutral"],
  ])("takes %j as a %s", (text, stance) => expect(readReport(text).stance).toBe(stance));

  it("joins neighbouring words into phrases", () => {
    expect(wordsBehind(readReport("The greeting plays twice on calls"), [5, 2, 3, 3])).toEqual([
      "plays twice",
      "calls",
    ]);
  });
});
