import { call, expect, start, stop } from "./harness.mjs";

await start("inventory", "orders", "checkout");

await call("inventory", "failNext", { count: 2 });
expect("an order survives a short blip", await call("checkout", "buy", { order: "A1" }), "reserved");

await call("inventory", "failNext", { count: 1000 });
expect("an order fails in an outage", await call("checkout", "buy", { order: "B2" }), "failed");
expect("requests to inventory for that order", await call("inventory", "requests"), 3);
expect("alerts to that customer", await call("orders", "alerts", { order: "B2" }), 1);
stop();
