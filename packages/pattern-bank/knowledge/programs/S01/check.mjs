import { call, expect, start, stop } from "./harness.mjs";

await start("cache", "queue", "catalog", "storefront");
const shown = () => call("storefront", "show", { sku: "kettle" });

await call("catalog", "warm");
expect("the price before the sale", await shown(), "$45.00");

await call("catalog", "update", { sku: "kettle", cents: 3900 });
expect("the price just after the update", await shown(), "$39.00");

await call("catalog", "warm");
expect("the price a little later", await shown(), "$39.00");

await call("queue", "deliver");
expect("the price later still", await shown(), "$39.00");
stop();
