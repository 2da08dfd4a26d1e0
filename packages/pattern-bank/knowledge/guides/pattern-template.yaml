# Pattern template
# Replace each text below, then run `faultpath bank check`. Quote a text that holds ": " or starts with a symbol.
version: 1
id: P101
name: The mechanism in a few words
category: other
quick_check: The one thing to look at first
description: >-
  What goes wrong, and why it is hard to see. Describe the mechanism, not one incident.

# Questions that take 30 seconds in all. "Yes" must speak for the pattern.
checklist:
  - First question?
  - Second question?
  - Third question?

# The classifier learns from these. Write ten or more, in the words of people who do not know the cause.
symptoms:
  - First symptom
  - Second symptom

examples:
  - domain: Where it happened
    story: What was seen, and what it turned out to be.

fix: The change that removes the cause.
prevention: What keeps the whole class away.

debugger:
  # One to four.
  breakpoints:
    - where: The place to stop
      look_for: What bears the pattern out there
  watch:
    - An expression to watch
  isolate: The experiment that settles it.
