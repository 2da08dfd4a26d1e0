import { resolve } from "@faultpath/resolver";
import { expect, it } from "vitest";
import { found, smallAtlas } from "#testing/small-atlas";
import { judge } from "./judge";
import { predict } from "./predict";

const before = { failure_count: 2, root: "a", failures: ["a", "b"], longest_path: 2, conflicts: 0 };

it.each([
  [{}, "keep", []],
  [{ failure_count: 1, root: "b" }, "keep", []],
  [{ failure_count: 1, root: "z" }, "rollback", ["new_failure_introduced"]],
  [{ failure_count: 3 }, "rollback", ["failure_count_increase"]],
  [{ failure_count: 1, failures: ["a"] }, "rollback", ["root_not_mitigated"]],
  [{ failure_count: 2 }, "review", ["no_effect"]],
  [{ longest_path: 3, conflicts: 1 }, "review", ["path_length_increase", "conflict_increase"]],
])("judges %j as %s", (after, decision, types) => {
  expect(judge(before, after)).toMatchObject({ decision, regressions: types.map((type) => ({ type })) });
});

it("predicts that a fix removes its failure and all below it", () => {
  const atlas = smallAtlas(["a>b", "b>c"]);
  const resolution = resolve(
    ["a", "b", "c", "z"].map((id) => found(id)),
    { atlas },
  );
  const { before, after } = predict(resolution, ["b"], { atlas });
  expect(after).toEqual({ failure_count: 2, root: "a", failures: ["a", "z"], longest_path: 1, conflicts: 0 });
  expect(judge(before, after).decision).toBe("rollback");
});
