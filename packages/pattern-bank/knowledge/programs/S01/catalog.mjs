import { call, log, serve } from "./harness.mjs";

const prices = new Map([["kettle", 4500]]);

serve({
  price: ({ sku }) => prices.get(sku),
  async update({ sku, cents }) {
    prices.set(sku, cents);
    log(`${sku} now costs ${cents}`);
    await call("queue", "publish", { key: sku });
  },
  // Runs every few minutes.
  async warm() {
    for (const [key, value] of prices) await call("cache", "set", { key, value });
  },
});
