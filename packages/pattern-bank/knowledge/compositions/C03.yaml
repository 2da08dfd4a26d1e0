id: C03
name: Silent Success + Stale Config
patterns: [P13, P07]
signal: Wrong results, no errors, and a success rate of 100%
amplification: >-
  A stale setting sends requests that the other side refuses, and the parser turns each refusal into a result. The
  setting has no visible failure to give it away, and correcting the dead copy changes nothing.
investigation:
  - Read one raw response, before any parsing.
  - Make the parser fail on errors first, so that you have a signal to work with.
  - Print the effective configuration from the running process, and compare it with the file that you edit.
cues:
  - ~success + ~old
  - ~noerror + ~old
  - ~noerror + ~wrong + ~success
  - ~noerror + ~wrong + results
  - ~success + ~noeffect
