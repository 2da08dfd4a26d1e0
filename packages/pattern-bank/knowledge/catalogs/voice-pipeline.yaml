# Worked examples: these incidents are invented.
- name: replies-stored-twice
  title: Replies stored twice with a custom speech service
  pattern: P01
  symptom: Each of the agent's sentences is in the transcript twice, while the caller's are there once.
  root_cause: The custom service emitted a text frame for each sentence, and so did its base class, by default.
  fix: Turn the base class's text frames off in the constructor.
  key_insight: Only one speaker was doubled, so the cause was on that speaker's side of the pipeline.
- name: usage-seven-times-too-high
  title: Token usage seven times too high
  pattern: P03
  symptom: The cost dashboard shows seven times the tokens on the provider's invoice.
  root_cause: The usage observer was called at each of the pipeline's seven hops, with the same frame.
  fix: Count a frame only at the hop where it starts.
  key_insight: An exact whole-number ratio is a count of something. Find what there are seven of.
- name: transfer-waits-for-typing-sound
  title: Transfer waits behind the typing sound
  pattern: P20
  symptom: After a slow account lookup, callers wait 40 seconds to be put through.
  root_cause: The typing sound was queued faster than it played, and the transfer frame stood behind it.
  fix: Cancel the filler and flush the queue before transferring.
  key_insight: The delay grew with the length of the lookup, though the lookup had already finished.
- name: five-goodbyes
  title: Five goodbyes before the line closes
  pattern: P18
  symptom: The agent says goodbye again and again until the call times out.
  root_cause: The hang-up tool's result started a new model turn, which called the tool again.
  fix: Do not run the model on that result, and close the line when the audio has drained.
  key_insight: Ending a call is the program's job. The model can only ask for it.
