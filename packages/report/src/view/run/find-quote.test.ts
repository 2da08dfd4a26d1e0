import { expect, it } from "vitest";
import { findQuotes } from "./find-quote";

it.each([
  ["over line breaks", "Error:\n  date (x) is bad", ["Error: date (x)"], ["Error:\n  date (x)"]],
  ["when it was shortened", "the quick brown fox", ["the quick br…"], ["the quick br"]],
  ["in the result of a quoted call", "date is bad", ['search({"d":1}) -> date is bad'], ["date is bad"]],
  ["once where two overlap", "the quick brown fox", ["quick brown", "the quick brown fox"], ["the quick brown fox"]],
  [
    "that joins two fields",
    '{"code":"account_closed","text":"No refund was made"}',
    ["account_closed: No refund was made"],
    ["account_closed", "No refund was made"],
  ],
  ["that is a whole, short result", "[]", ["list() -> []"], ["[]"]],
  ["nowhere if it is absent", "all is well", ["date is bad"], []],
])("finds a quote %s", (_, text, quotes, expected) => {
  expect(findQuotes(text, quotes).map((range) => text.slice(...range))).toEqual(expected);
});
