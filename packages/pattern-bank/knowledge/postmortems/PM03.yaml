id: PM03
title: The Helpful Retry
duration: 35 minutes
impact: $23,000 in duplicate charges
patterns: [P06, P03]
summary: >-
  A new package moved the HTTP client to a version that retries after a timeout. When the payment processor slowed
  down, charges that had gone through were sent again, each time under a new idempotency key.
timeline:
  - {
      at: 2 days before,
      event: "A package for address lookup is added. The lock file's diff, collapsed in review, also moves the HTTP client.",
    }
  - { at: "14:05", event: "The processor's replies slow to 12 seconds, past the client's limit of 10." }
  - { at: "14:14", event: The first customer reports three charges. The application's log shows one. }
  - { at: "14:20", event: The pay button is patched against double clicks. Duplicates continue. }
  - { at: "14:31", event: "The processor's log shows the charges exactly 10 seconds apart, with different keys." }
  - { at: "14:40", event: Retries are turned off for the payment client. Duplicates stop. }
false_leads:
  - Double clicks, the usual cause. People do not click at exact 10-second intervals.
  - That morning's deploy. It held only text changes; the harmful one had lain quiet until the first timeout.
root_cause: >-
  A transitive upgrade turned on retries (P06). The idempotency key was made in a hook that runs before each attempt,
  not once for each charge (P03), so the processor saw every retry as a new payment.
blast_radius: >-
  212 customers were charged two or three times, $23,000 too much in all, and were refunded that day. Two other
  services had the same client version, and had sent only duplicate emails.
fix: Turn retries off by name, and derive the idempotency key from the order.
systemic_mitigation:
  - Every call that moves money takes its key from the business operation, and a test times it out and counts the charges.
  - One shared client sets retries and timeouts explicitly.
  - CI lists the transitive versions that a change moves, in the review itself.
  - Charges are reconciled with orders every minute, and a mismatch pages someone.
