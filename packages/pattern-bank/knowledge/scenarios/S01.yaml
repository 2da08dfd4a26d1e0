id: S01
name: Stale Cache Race
tier: L4
patterns: [P02, P08]
symptom: >-
  A kettle's price was cut from $45 to $39. The shop showed $45 for a while, then $39, and now shows $49, which nobody
  has entered this year. The catalog has said $39 all along.
architecture: |-
  - `catalog.mjs` owns the prices, warms the cache now and then, and publishes an invalidation for each change.
  - `queue.mjs` delivers invalidations, late.
  - `cache.mjs` is a shared key-value store.
  - `storefront.mjs` shows prices to customers.
red_herrings:
  - lead: The cache keeps entries for a whole hour.
    why_not: A shorter life makes misses more frequent, and a miss is what brings in $49.
  - lead: The queue warns of consumer lag.
    why_not: Lag widens the first window, but even an instant invalidation ends in a miss and the wrong price.
  - lead: The storefront divides and rounds the price.
    why_not: The value is already 4900 before it is formatted.
investigation:
  - There are two wrong prices, so look for two sources. $45 is the previous price; search the files for 4900.
  - It is in snapshot.json. Log which link of the storefront's lookup answers, and see that a miss never reaches the catalog.
  - List the cache's writers. The catalog warms it, the queue empties it, and the storefront writes back whatever it found.
  - Put the events in order. The update is acknowledged while the cache holds the old price, and the late invalidation removes the right one.
root_cause: >-
  The cache has several writers and no owner (P02), so a reader gets the old price before the invalidation arrives.
  When it does arrive, the miss falls to a snapshot that is older still (P08), and the storefront caches that.
blast_radius: >-
  Every product in the snapshot, after each change to its price, until the next warm-up. Any other reader of the cache
  gets the storefront's stale write too, so orders may have been charged at that price.
solution:
  - file: catalog.mjs
    why: The owner of the price updates the cache before it acknowledges the change.
    find: 'await call("queue", "publish", { key: sku });'
    replace: |-
      await call("cache", "set", { key: sku, value: cents });
      await call("queue", "publish", { key: sku });
  - file: storefront.mjs
    why: A miss goes to the owner, and the storefront no longer writes to the cache.
    find: |-
      snapshot[sku] ?? (await call("catalog", "price", { sku }));
        await call("cache", "set", { key: sku, value: cents });
    replace: (await call("catalog", "price", { sku }));
