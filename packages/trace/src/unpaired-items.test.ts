import { expect, it } from "vitest";
import { findUnpairedItems } from "./unpaired-items";

const call = (call_id) => ({ type: "call", call_id, name: "f" });
const result = (call_id) => ({ type: "result", call_id, text: "" });
const user = { type: "text", role: "user", text: "" };
const reasoning = { type: "reasoning" };

it.each([
  [[user, reasoning, call("a"), call("b"), result("b"), result("a")], []],
  [[call(), result(), call("a"), result()], []],
  [[user, result("a")], [{ index: 1, problem: "result_without_call" }]],
  [[call("a"), call("b"), result("a")], [{ index: 1, problem: "call_without_result" }]],
  [[reasoning, user], [{ index: 0, problem: "reasoning_without_reply" }]],
])("checks %j", (prompt, unpaired) => {
  expect(findUnpairedItems(prompt)).toEqual(unpaired);
});
