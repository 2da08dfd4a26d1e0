import { readFileSync } from "node:fs";
import { call, serve } from "./harness.mjs";

const snapshot = JSON.parse(readFileSync(new URL("snapshot.json", import.meta.url), "utf8"));

async function lookUp(sku) {
  const cents =
    (await call("cache", "get", { key: sku })) ?? snapshot[sku] ?? (await call("catalog", "price", { sku }));
  await call("cache", "set", { key: sku, value: cents });
  return cents;
}

serve({
  show: async ({ sku }) => `$${((await lookUp(sku)) / 100).toFixed(2)}`,
});
