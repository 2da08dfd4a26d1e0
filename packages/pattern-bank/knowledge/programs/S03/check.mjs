import { call, expect, start, stop } from "./harness.mjs";

await start("database", "migrator", "reporter", "profiles");
const phoneOf = (id) => call("profiles", "phone", { id }).catch(() => "an error");

expect("the number before the migration", await phoneOf("c1"), "5550142");

await call("migrator", "migrate");
expect("the number after the migration", await phoneOf("c1"), "5550142");

await call("reporter", "nightly");
expect("the number next morning", await phoneOf("c1"), "5550142");
expect("the number of a customer who does not exist", await phoneOf("c9"), "an error");
stop();
