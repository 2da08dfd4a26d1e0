import { call, log, serve } from "./harness.mjs";

const REPORT_LAYOUT = { phone_column: "phone" };

async function prepare() {
  await call("database", "publish", REPORT_LAYOUT);
}

serve({
  async nightly() {
    await prepare();
    log("nightly report done");
  },
});
