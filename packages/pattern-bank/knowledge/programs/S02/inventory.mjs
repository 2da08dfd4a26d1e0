import { log, serve } from "./harness.mjs";

const POOL_SIZE = 10;
let failuresLeft = 0;
let requests = 0;

serve({
  reserve() {
    requests++;
    if (requests === POOL_SIZE) log("WARN connection pool exhausted");
    if (failuresLeft-- > 0) throw new Error("inventory is busy");
    return "reserved";
  },
  // The check uses these two to stage an outage and measure it.
  failNext({ count }) {
    failuresLeft = count;
    requests = 0;
  },
  requests: () => requests,
});
