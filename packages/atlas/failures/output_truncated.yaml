id: output_truncated
title: Truncated output
description: A reply or a call's arguments run into the output limit, and nothing takes up the missing part.
cluster: runtime
owner: harness

signals:
  - id: output_limit_cut_reply
    label: the output limit cut a reply that was never continued
    weight: 0.85
    rule: any model reply where reply.finish_reason == "length" and not reply.continued and run.ending != "open"
    report:
      summary: the output limit cut the model off, and nothing took up the missing part
      quote: [reply.next]

causes:
  - { id: invalid_tool_call, relation: induces }
  - { id: tool_error_ignored, relation: induces }
  - { id: agent_tool_call_loop, relation: induces }
  - { id: tool_failure_cascade, relation: induces }
  - { id: failed_termination, relation: induces }
  - { id: premature_termination, relation: induces }

advice: >-
  Check the finish reason of every reply. Raise the output limit or ask the model to continue, and never run a call
  whose arguments were cut.

fix:
  type: guard_patch
  safety: high
  timeline: immediate
  summary: Treat a reply that hit the output limit as a failed call
  policy:
    guards: { truncated_output: enforced }

examples:
  fires:
    - name: the answer stops in the middle
      step: 2
      steps:
        - user: List the planets.
        - { reply: "Mercury, Venus, Ea", finish_reason: length }
    - name: half a call is run
      steps:
        - user: Save the essay.
        - { call: write_file, raw_args: '{"text": "Once up', result: saved, by: { finish_reason: length } }
        - reply: Saved.
  silent:
    - name: the answer is continued
      steps:
        - user: List the planets.
        - { reply: "Mercury, Venus, Ea", finish_reason: length }
        - user: Go on.
        - { reply: "rth, Mars and the four giants.", finish_reason: stop }
