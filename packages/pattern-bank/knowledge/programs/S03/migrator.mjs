import { call, log, serve } from "./harness.mjs";

serve({
  async migrate() {
    await call("database", "rename", { from: "phone", to: "mobile" });
    await call("database", "publish", { phone_column: "mobile" });
    log("migration 14 applied");
  },
});
