import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { describeWithShared } from "#testing/needs";
import { referenceCases } from "#testing/reference";
import { found, smallAtlas } from "#testing/small-atlas";
import { resolve } from "./resolve";

describeWithShared("the reference cases", () => {
  it("all resolve to the same document", () => {
    const cases = referenceCases();
    expect(cases).toHaveLength(192);
    for (const { name, matcher_output, resolution } of cases) {
      expect(resolve(matcher_output), name).toStrictEqual(resolution);
    }
  });
});

describe("resolve", () => {
  const atlas = smallAtlas(["a>b", "b>c", "x>y"], {}, [["b", "y"]]);
  const ranked = (...findings) => resolve(findings, { atlas }).root_ranking.map((root) => root.id);

  it("leaves out what was not diagnosed, and makes a root of what the atlas lacks", () => {
    expect(ranked(found("a", { diagnosed: false }), found("b"), found("constructor"))).toEqual(["b", "constructor"]);
  });

  it("drops an edge whose cause starts after its effect", () => {
    expect(ranked(found("a", { step: 5 }), found("b", { step: 5 }))).toEqual(["a"]);
    expect(ranked(found("a", { step: 6 }), found("b"))).toEqual(["a"]);
    expect(ranked(found("a", { step: 6 }), found("b", { step: 5 }))).toEqual(["b", "a"]);
  });

  it("does not blame a standing failure on one that the run got past", () => {
    expect(ranked(found("a", { step: 1, recovered: true }), found("b", { step: 2 }))).toEqual(["b", "a"]);
    expect(ranked(found("a", { step: 1 }), found("b", { step: 2, recovered: true }))).toEqual(["a"]);
  });

  it("puts a standing root above a recovered chain, whatever their scores", () => {
    const past = { confidence: 1, recovered: true };
    const resolution = resolve([found("a", past), found("b", past), found("y", { confidence: 0.6 })], { atlas });
    expect(resolution).toMatchObject({
      root_ranking: [
        { id: "y", score: 0.5 },
        { id: "a", score: 1 },
      ],
      primary_path: null,
      alternative_paths: [["a", "b"]],
      conflicts: [{ winner: "y", suppressed: ["b"] }],
    });
  });

  it("gives a tie to the earlier step", () => {
    const findings = [found("a", { step: 4 }), found("b"), found("x", { step: 2 }), found("y")];
    expect(ranked(...findings)).toEqual(["x", "a"]);
    expect(resolve(findings, { atlas }).primary_path).toEqual(["x", "y"]);
  });

  it("refuses an atlas with a cycle", () => {
    expect(() => resolve([found("a"), found("b")], { atlas: smallAtlas(["a>b", "b>a"]) })).toThrow(/cycle among a, b/);
  });

  it("ranks 10^100 paths without listing them, and reports the cap", () => {
    const ids = Array.from({ length: 1000 }, (_, n) => n);
    const edges = ids.slice(0, 990).flatMap((n) => ids.slice(0, 10).map((k) => `${n}>${n - (n % 10) + 10 + k}`));
    const findings = ids.map((n) => found(`${n}`, { confidence: n % 10 === 7 ? 0.9 : 0.7 }));
    const resolution = resolve(findings, { atlas: smallAtlas(edges) });
    expect(resolution.primary_path).toEqual(ids.filter((n) => n % 10 === 7).map(String));
    expect(resolution.causal_paths).toHaveLength(100);
    expect(resolution.causal_paths).toContainEqual(resolution.primary_path);
    expect(resolution.paths_capped.listed).toBe(100);
    expect(resolution.paths_capped.total / 1e100).toBeCloseTo(1);
  });

  it("finds the scores and the primary path that listing every path would", () => {
    const pairs = [0, 1, 2, 3, 4, 5, 6].flatMap((a, _, all) => all.slice(a + 1).map((b) => `${a}>${b}`));
    const confidences = fc.array(fc.constantFrom(0.5, 0.75, 1), { minLength: 7, maxLength: 7 });
    fc.assert(
      fc.property(fc.shuffledSubarray(pairs, { minLength: 1 }), confidences, (edges, confidence) => {
        const findings = confidence.map((value, n) => found(`${n}`, { confidence: value }));
        const { causal_paths: paths, root_ranking, primary_path } = resolve(findings, { atlas: smallAtlas(edges) });
        const reach = (id) => paths.filter((path) => path[0] === id).reduce((sum, path) => sum + path.length - 1, 0);
        const most = Math.max(...root_ranking.map(({ id }) => reach(id)));
        for (const { id, score } of root_ranking) {
          expect(score).toBeCloseTo(0.5 * confidence[id] + (0.3 * reach(id)) / most + 0.2, 2);
        }
        const longest = Math.max(...paths.map((path) => path.length));
        const score = (path) =>
          (0.4 * path.reduce((sum, id) => sum + confidence[id], 0)) / path.length +
          (0.2 * path.length) / longest +
          0.2 * root_ranking.find(({ id }) => id === path[0]).score;
        const chains = paths.filter((path) => path.length > 1);
        expect(primary_path).toEqual(chains.reduce((best, path) => (score(path) > score(best) + 1e-9 ? path : best)));
      }),
    );
  });
});
