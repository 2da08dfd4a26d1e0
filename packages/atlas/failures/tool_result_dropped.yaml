id: tool_result_dropped
title: Dropped tool result
description: A tool returns what the model asked for, and a later prompt lacks it while the model still needs it.
cluster: history
owner: harness

signals:
  - id: result_missing_and_asked_again
    label: a result was missing from a later prompt, and the model asked for it again
    weight: 0.85
    rule: any tool call where has call.asked_again_by
    report:
      summary: "the prompt at step {call.asked_again_by.number} lacks the result of {call.name}, so the model asked again"
      quote: [call.asked_again_by.next_call]
      recovered: not has call.hidden_from and run.ending == "answered" and not run.answer.admits_trouble
  - id: result_never_shown
    label: the model was never shown a result that it had asked for
    weight: 0.6
    rule: any tool call where has call.hidden_from and not call.hidden_from.failed
    report:
      summary: "the next prompt, at step {call.hidden_from.number}, lacks the result of {call.name}"
      quote: [call.hidden_from]
  - id: result_gone_by_the_answer
    label: a result was missing from the last prompt, and the answer says that something is lacking
    weight: 0.6
    rule: any tool call where has call.missed_by and no tool failure where failure.failed
    report:
      summary: "the prompt for the answer at step {call.missed_by.number} no longer holds the result of {call.name}"
      quote: [call.missed_by]

causes:
  - { id: agent_tool_call_loop, relation: induces }
  - { id: duplicate_side_effect, relation: induces }
  - { id: unsupported_claim, relation: induces }
  - { id: step_limit_reached, relation: induces }

advice: >-
  Look at the code that builds the next prompt. It must append the model's call and the tool's result, and any trimming
  or memory window must keep both until the turn is answered.
related_patterns: [P02]

fix:
  type: workflow_patch
  safety: high
  timeline: immediate
  summary: Keep each call and its result in the history that the harness sends

examples:
  fires:
    - name: each prompt holds only the question
      step: 3
      steps:
        - user: What is the wifi password?
        - call: get_wifi
          result: swordfish
          times: 2
          by: { prompt: [{ type: text, role: user, text: What is the wifi password? }] }
    - name: only the text of the last turn is kept
      steps:
        - user: Hold a seat.
        - {
            call: hold_seat,
            result: hold H-20931,
            by: { prompt: [&first { type: text, role: user, text: Hold a seat. }] },
          }
        - reply: It is held.
        - user: Confirm it.
        - {
            reply: I don't have the number of the hold.,
            prompt: [*first, { type: text, role: user, text: Confirm it. }],
          }
  silent:
    - name: the provider keeps the history, and is sent only the result
      steps:
        - user: What is the wifi password?
        - call: get_wifi
          call_id: c1
          result: swordfish
          by: { prompt: [{ type: text, role: user, text: What is the wifi password? }] }
        - { reply: It is swordfish., prompt: [{ type: result, call_id: c1, text: swordfish }] }
    - name: a hand-over is filtered out of the history
      steps:
        - user: Is it covered?
        - {
            call: transfer_to_claims,
            result: done,
            by: { prompt: &asked [{ type: text, role: user, text: Is it covered? }] },
          }
        - { reply: It is., prompt: *asked }
