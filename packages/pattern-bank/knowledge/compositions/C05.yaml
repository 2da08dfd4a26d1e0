id: C05
name: Prompt Limits + Flag Duality
patterns: [P19, P05]
signal: A prompt fix for one context breaks the opposite one
amplification: >-
  An instruction in a shared prompt is a global flag that is obeyed only most of the time. Strengthening it for one
  context breaks the other, and the noise makes each rewording look as if it nearly worked.
investigation:
  - Write down both contexts and what each needs, and keep an evaluation for each.
  - Detect the context in code, and choose the prompt or the tools from that.
  - Enforce in code whatever must always hold.
cues:
  - ~prompt + ~tradeoff
  - ~prompt + ~fix + ~break + ~context
