id: C04
name: LLM Hallucination + Missing Stop
patterns: [P04, P18]
signal: An agent confidently repeats the wrong behaviour
amplification: >-
  The model acts out an example, and its own output joins the history as one more example. With nothing to end the
  turn, each repetition makes the next more likely.
investigation:
  - Find the first wrong turn and search the prompt for its words. Later turns only copy it.
  - Add a turn limit and an idempotency guard, to cap the damage.
  - Remove the example, and replay the conversation from before that turn.
cues:
  - ~model + ~loop + ~example
  - ~model + ~loop + ~invent
  - ~model + ~loop + ~wrong
  - ~model + ~loop + ~fakevalue
