import { readFileSync } from "node:fs";
import { call, log, serve } from "./harness.mjs";

const settings = JSON.parse(readFileSync(new URL("settings.json", import.meta.url), "utf8"));
let schema;

async function currentSchema() {
  const mayCache = settings.cacheSchema ?? true;
  if (!schema || !mayCache) schema = await call("database", "schema");
  return schema;
}

const format = (digits) => digits.slice(-settings.phone_digits);

serve({
  async phone({ id }) {
    const reply = await call("database", "select", { id, column: (await currentSchema()).phone_column });
    const [digits] = reply.match(/\d+/);
    log(`lookup of ${id} succeeded`);
    return format(digits);
  },
});
