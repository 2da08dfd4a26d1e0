id: C01
name: Write Race + Stale Fallback
patterns: [P02, P08]
signal: Intermittent stale data that heals itself and then breaks again
amplification: >-
  Competing writers leave a value missing or old for a moment. The fallback chain covers the gap with a plausible
  answer, so nothing fails, and the next write removes the evidence before anyone looks.
investigation:
  - Log which link of the chain served each read, with the value's version.
  - List the writers of that link, and line their times up with the bad reads.
  - Make the fallback fail in a test environment, so that the race shows as an error.
  - Give the value one writer, then remove the stale link. Either alone leaves a bug.
cues:
  - ~intermittent + ~old
  - ~intermittent + ~default
  - ~old + ~flipflop
  - ~old + ~selfheal
