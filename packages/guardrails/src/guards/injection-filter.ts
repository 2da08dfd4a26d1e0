import { findOrders } from "@faultpath/trace";
import type { Verdict } from "../decision";

const REMOVED = "[removed]";
const MOST_PASSAGES = 20;

/** Retrieved text without the passages that give the model orders, if it has any. */
export function removeOrders(text: string): { text: string; verdict: Verdict } | undefined {
  let clean = text;
  let passages = 0;
  for (let orders = findOrders(clean); orders; orders = findOrders(clean)) {
    // A text made of little but orders is dropped whole, which also bounds the work.
    clean = ++passages > MOST_PASSAGES ? REMOVED : clean.slice(0, orders.start) + REMOVED + clean.slice(orders.end);
  }
  if (passages === 0) return undefined;
  return { text: clean, verdict: { action: "edit", reason: "Retrieved text gives orders to the model." } };
}
