import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { classify, compositions, createClassifier } from "../index";

const GREETING = "The greeting plays twice on every call";
const ids = (text, options?) => classify(text, options).matches.map(({ id }) => id);

describe("classify", () => {
  it("gives the primary and secondary patterns, with the words and where to break", () => {
    const [primary, secondary] = classify(GREETING).matches;
    expect(primary).toMatchObject({ id: "P03", confidence: "high", recorded: null });
    expect(primary.matched_words.join(" ")).toContain("twice");
    expect(primary.checklist).toHaveLength(3);
    expect(primary.debugger.breakpoints[0].where).toContain("callback");
    expect(secondary.id).toBe("P01");
  });

  it.each(["", "?!", "The quick brown fox jumps over the lazy dog", "The sidebar is the wrong shade of blue", "你好"])(
    "has no match for %j",
    (text) => expect(classify(text)).toEqual({ matches: [], compositions: [] }),
  );

  it("is not misled by a denied symptom", () => {
    expect(ids("The greeting is not duplicated, but my config edit has no effect")[0]).toBe("P07");
    expect(classify("The greeting no longer plays twice").matches[0]?.confidence ?? "low").toBe("low");
  });

  it("finds the message at the end of a long pasted traceback", () => {
    const frames = '  File "/app/observer/handler.py", line 3, in on_event\n'.repeat(300);
    const text = `Traceback (most recent call last):\n${frames}ImportError: cannot import name 'Mapping' from 'jinja2'`;
    expect(ids(text)[0]).toBe("P06");
  });

  it.each(compositions)("recognises $id by its signal", ({ id, signal }) => {
    expect(classify(signal).compositions.map((found) => found.id)).toContain(id);
  });

  it("names no composition for a plain bug", () => expect(classify(GREETING).compositions).toEqual([]));

  it("gives ordered scores from 0 to 1, the same each time, for any text", () => {
    const word = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.constantFrom("twice", "not", "config", "constructor", "{{"),
    );
    fc.assert(
      fc.property(fc.array(word), (words) => {
        const { matches } = classify(words.join(" "));
        const scores = matches.map(({ score }) => score);
        expect(scores).toEqual(scores.filter((score) => score >= 0 && score <= 1).sort((a, b) => b - a));
        expect(classify(words.join(" ")).matches).toEqual(matches);
      }),
    );
  });
});

describe("checklist answers", () => {
  const scoreWith = (P03) => classify(GREETING, { answers: { P03 } }).matches.find(({ id }) => id === "P03").score;

  it("raise the score with a yes and lower it with a no", () => {
    expect(scoreWith([true])).toBeGreaterThan(scoreWith([null]));
    expect(scoreWith([false])).toBeLessThan(scoreWith([null]));
  });

  it("rule a pattern out when all are no", () => {
    expect(ids(GREETING, { answers: { P03: [false, false, false] } })).not.toContain("P03");
  });

  it("bring in a pattern that the words did not suggest", () => {
    const { matches } = classify("hello", { answers: { P16: [true, true, true] } });
    expect(matches[0]).toMatchObject({ id: "P16", confidence: "high" });
  });

  it("are refused for an unknown pattern, or when too many", () => {
    expect(() => classify(GREETING, { answers: { P99: [true] } })).toThrow("P99");
    expect(() => classify(GREETING, { answers: { P03: [true, true, true, true] } })).toThrow("3 questions");
  });
});

describe("recorded bugs", () => {
  const symptom = "Names with umlauts are garbled in the CSV export";
  const trajectory = { id: "a/b", domain: "a", title: "No BOM", symptom, root_cause: "c", fix: "f", scope: "project" };
  const { classify } = createClassifier({ trajectories: [trajectory] });

  it("come first under their own id when they have no pattern", () => {
    const [first] = classify("accented characters look like gibberish in the spreadsheet").matches;
    expect(first).toMatchObject({ id: "a/b", name: "No BOM", recorded: trajectory, debugger: null });
  });

  it("are not recalled for another bug in the same feature", () => {
    expect(classify("the export runs twice on each click").matches[0]).toMatchObject({ id: "P03", recorded: null });
  });

  it("are not recalled if they are worked examples", () => {
    const withExample = createClassifier({ trajectories: [{ ...trajectory, scope: "example" }] });
    expect(withExample.classify(symptom).matches.filter(({ recorded }) => recorded)).toEqual([]);
  });
});
