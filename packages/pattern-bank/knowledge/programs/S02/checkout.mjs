import { clientFor } from "./client.mjs";
import { log, serve } from "./harness.mjs";

const TRIES = 3;
const orders = clientFor("orders");

serve({
  async buy({ order }) {
    for (let attempt = 1; attempt <= TRIES; attempt++) {
      try {
        return await orders.request("place", { order });
      } catch (error) {
        log(`${order}: try ${attempt} of ${TRIES} failed: ${error.message}`);
      }
    }
    return "failed";
  },
});
