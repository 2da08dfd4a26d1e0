import { expect, it } from "vitest";
import { readSqlWrite } from "./sql-write";

it.for([
  ["UPDATE t SET a = ?, b = 'x' WHERE id = ?", [1, 7], { row: [7], columns: { a: 1, b: "x" } }],
  ["update t set a = $2\n where id = $1", [7, 1], { row: [7], columns: { a: 1 } }],
  ["UPDATE t SET n = n + %s WHERE id = %s", [1, 7], { row: [7], columns: {} }],
  ["INSERT OR REPLACE INTO t (id, a) VALUES (:id, :a)", { id: 7, a: 1 }, { row: [7], columns: { a: 1 } }],
  ["INSERT INTO t (id, a) VALUES (?, ?)", [7, 1], { row: [7, 1], columns: {} }],
])("reads %s", ([sql, parameters, expected]) => {
  expect(readSqlWrite(sql, parameters)).toEqual({ table: "t", ...expected });
});

it("does not guess at other statements", () => {
  expect(readSqlWrite("DELETE FROM t", [])).toBeUndefined();
});
