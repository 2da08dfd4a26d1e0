id: PM01
title: The Invisible Throttle
duration: 4.5 hours
impact: 12% of requests silently degraded
patterns: [P07, P13]
summary: >-
  A shop's search sent more requests to its ranking vendor than the contract allowed. The vendor refused the excess
  with status 200, and the client read each refusal as an empty ranking. No alert fired, as nothing counted as an error.
timeline:
  - {
      at: 3 weeks before,
      event: "The vendor's plan is reduced. The client's rate limit is lowered to match, in a file that the service no longer reads.",
    }
  - { at: "09:10", event: A promotion lifts traffic above the new quota. One search in eight comes back unranked. }
  - { at: "10:40", event: Support passes on complaints of odd results. Every dashboard shows full success. }
  - { at: "11:15", event: The search index is rebuilt. Nothing changes. }
  - {
      at: "12:30",
      event: "Someone notices that the bad responses are the fastest, and logs one raw body. It says the quota is exceeded.",
    }
  - { at: "12:50", event: The limit is lowered again in the same file. The outgoing rate does not move. }
  - {
      at: "13:40",
      event: "The limit is found in the settings service and corrected there. Excess requests now wait, and results recover.",
    }
false_leads:
  - A corrupt index, since results looked random. The same query was good on a second try, which an index cannot explain.
  - The vendor's model, since it had been updated that week. Its status page was green, and the successful rankings were sound.
root_cause: >-
  The rate limit was edited in a dead file (P07), so the client exceeded its quota. The parser read the missing list
  in an error body as an empty list (P13), so the refusals were counted as successes.
blast_radius: >-
  12% of searches were unranked, and some of those were cached for ten more minutes. Click data from the period was
  left out of training. Checkout was not affected.
fix: Correct the limit where it is read, and treat a body with an error field as a failure.
systemic_mitigation:
  - Each vendor client validates responses against a schema, and is tested with recorded error bodies.
  - Services log their effective settings with the source of each, and CI fails on a key that nothing reads.
  - Alerts watch the share of empty results as well as the share of errors.
