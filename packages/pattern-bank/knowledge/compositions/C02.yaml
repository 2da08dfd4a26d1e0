id: C02
name: Upgrade Cascade + Retry Multiplier
patterns: [P06, P03]
signal: Traffic multiplies after a dependency update
amplification: >-
  An update turns on retries in a library that already sits inside a retry loop. Attempts multiply at each layer. The
  extra load slows the service below, which causes more retries.
investigation:
  - Divide the requests that the callee receives by the actions that caused them, and factor the ratio.
  - Diff the lock file across the deploy, and read the changed defaults of each HTTP or queue client.
  - Keep retries in one layer, with a budget and an idempotency key, and turn the others off by name.
cues:
  - ~upgrade + ~multiple
  - ~upgrade + ~duplicate
  - ~upgrade + ~traffic
  - ~install + ~multiple
  - ~install + ~traffic
