// Carries invalidations to the cache. In production they arrive seconds late; here the check says when.
import { call, log, serve } from "./harness.mjs";

const pending = [];

serve({
  publish: (message) => pending.push(message),
  async deliver() {
    log(`WARN consumer lag, ${pending.length} waiting`);
    for (const { key } of pending.splice(0)) await call("cache", "remove", { key });
  },
});
