// Speaks an old protocol: each reply has status 200, and the outcome is in its text.
import { log, serve } from "./harness.mjs";

const rows = new Map([["c1", { phone: "5550142" }]]);
let published = { phone_column: "phone" };

serve({
  select({ id, column }) {
    if (!rows.has(id)) return "ERR 1032 no such row";
    return column in rows.get(id) ? `OK ${rows.get(id)[column]}` : "ERR 1054 unknown column";
  },
  rename({ from, to }) {
    for (const row of rows.values()) {
      row[to] = row[from];
      delete row[from];
    }
    log("WARN index statistics are out of date");
  },
  schema: () => published,
  publish(schema) {
    published = schema;
  },
});
