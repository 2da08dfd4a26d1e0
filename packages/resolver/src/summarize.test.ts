import { expect, it } from "vitest";
import { found, smallAtlas } from "#testing/small-atlas";
import { resolve } from "./resolve";
import { summarize } from "./summarize";

it("shows a conflict's winner first, and collapses neighbours of one cluster", () => {
  const atlas = smallAtlas(["a>b", "b>c"], { a: { cluster: "tool" }, b: { cluster: "tool" } }, [["y", "z"]]);
  const resolution = resolve(
    ["a", "b", "c", "y", "z"].map((id) => found(id)),
    { atlas },
  );
  expect(summarize(resolution, { atlas })).toEqual({
    paths: [
      { path: ["y"], score: 0.965, clusters: [{ cluster: null, failures: ["y"] }] },
      {
        path: ["a", "b", "c"],
        score: 1.255,
        clusters: [
          { cluster: "tool", failures: ["a", "b"] },
          { cluster: "c", failures: ["c"] },
        ],
      },
    ],
    omitted: 1,
  });
});
