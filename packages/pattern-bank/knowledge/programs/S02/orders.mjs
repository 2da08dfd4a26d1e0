import { clientFor } from "./client.mjs";
import { serve } from "./harness.mjs";

const inventory = clientFor("inventory");
const alerts = [];

// Tells the customer that their order is delayed.
inventory.on("failure", ({ order }) => alerts.push(order));

serve({
  place: ({ order }) => inventory.request("reserve", { order }),
  alerts: ({ order }) => alerts.filter((one) => one === order).length,
});
