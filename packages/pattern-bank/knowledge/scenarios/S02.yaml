id: S02
name: Retry Storm Amplification
tier: L4
patterns: [P06, P03]
symptom: >-
  Since Thursday, any hiccup in the inventory service turns into an outage. Its traffic jumps although sales are flat,
  and customers get dozens of alerts about one delayed order.
architecture: |-
  - `checkout.mjs` takes a purchase and calls orders, trying up to three times.
  - `orders.mjs` reserves stock, and alerts the customer to a delay.
  - `inventory.mjs` holds the stock.
  - `client.mjs` makes the clients, with the library version that `deps.lock.json` names. `CHANGES.txt` has the week's changes.
red_herrings:
  - lead: Checkout's tries went from two to three on Tuesday.
    why_not: That explains three requests, not 27, and Wednesday was quiet.
  - lead: Inventory's pool was halved on Wednesday, and it warns that the pool is exhausted.
    why_not: The warning follows the flood. One order should never need ten connections.
investigation:
  - Count at both ends. Checkout logs 3 tries and inventory receives 27 requests, which is 3 × 3 × 3.
  - Two layers that nobody wrote are each trying three times. What both hops share is client.mjs and its library.
  - Thursday's receipts package moved tiny-rpc. Diff the two versions in vendor/, and see the default for retries go from 0 to 2.
  - The alerts equal the requests. Their listener runs for each failed attempt, not for each order.
root_cause: >-
  An unrelated package moved the RPC library to a version that retries by default (P06). That multiplies at each hop,
  and a listener for failed attempts sends an alert for every one (P03).
blast_radius: >-
  Every service that uses the shared client, with a factor of three for each hop. A call that is not idempotent may
  have taken effect several times.
solution:
  - file: client.mjs
    why: Only checkout retries. Naming the option keeps it so through the next upgrade, which pinning would not.
    find: call(service, route, input));
    replace: "call(service, route, input), { retries: 0 });"
  - file: orders.mjs
    why: One order gets one alert, however many attempts fail.
    find: alerts.push(order));
    replace: alerts.includes(order) || alerts.push(order));
