import { builtInAtlas } from "@faultpath/atlas";
import { expect, it } from "vitest";
import { faultsOfFragment } from "./check-fragment";

it("finds no fault in a built-in fix", () => {
  expect(builtInAtlas.failures.flatMap(({ fix }) => faultsOfFragment(fix?.policy ?? {}, { unfilled: true }))).toEqual(
    [],
  );
});

it("excuses a placeholder only until it is filled, and nothing beside it", () => {
  const fragment = { limits: { token_budget: "{budget}" }, guards: { budget: "on" } };
  expect(faultsOfFragment(fragment, { unfilled: true })).toEqual([expect.stringContaining("guards.budget")]);
  expect(faultsOfFragment(fragment)).toHaveLength(2);
});
