import { expect, it } from "vitest";
import { isDangerous } from "./is-dangerous";

const approvals = {
  dangerous_tools: ["delete_*"],
  rules: [
    { tool: "sql", matches: "*drop table*" },
    { tool: "pay", argument: "items.sum", above: 100 },
    { tool: "deploy*", argument: "force", equals: true },
  ],
};

it.each([
  ["delete_file", undefined, true],
  ["undelete_file", {}, false],
  ["sql", { batch: ["select 1", "DROP TABLE t"] }, true],
  ["sql", { query: "select 1" }, false],
  ["pay", { items: [{ sum: 1 }, { sum: "101" }] }, true],
  ["pay", { items: [{ sum: 100 }], sum: 500 }, false],
  ["deploy_app", { force: true }, true],
  ["deploy_app", { force: false, dry: true }, false],
])("judges %s(%j)", (name, args, dangerous) => {
  expect(isDangerous({ approvals }, name, args)).toBe(dangerous);
});
