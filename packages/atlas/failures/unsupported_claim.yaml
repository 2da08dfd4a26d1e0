id: unsupported_claim
title: Unsupported claim
description: >-
  An answer or a call holds figures, ids or deeds that nothing earlier in the run supports. Arithmetic on earlier
  values, rounding and a guessed search term are fine.
cluster: output
owner: model

signals:
  - id: tool_use_claimed_but_not_made
    label: the answer claims a lookup or an action for which no tool was called
    weight: 0.7
    rule: any model reply where has reply.unbacked_action
    report:
      summary: 'the agent says "{reply.unbacked_action}", but made no such call'
  - id: id_in_answer_from_nowhere
    label: the answer cites an id that appears nowhere earlier
    weight: 0.7
    rule: any model reply where run.uses_tools and reply.answer == reply and reply.unsupported_ids > 0
    report:
      summary: "the answer states {reply.unsupported_values}, which nothing earlier in the run supports"
  - id: figures_in_answer_from_nowhere
    label: the answer states figures that appear nowhere earlier and do not follow by arithmetic
    weight: 0.6
    # One figure may be common knowledge, unless the agent has just looked for it and found nothing.
    rule: >-
      any model reply where run.uses_tools and reply.answer == reply and reply.unsupported_figures > 0
      and (reply.unsupported_figures > 1 or reply.previous.kind in ["tool", "retrieval"])
    report:
      summary: "the answer states {reply.unsupported_values}, which nothing earlier in the run supports"
  - id: figures_after_empty_results
    label: every lookup came back empty, and the answer states figures with certainty
    weight: 0.6
    rule: >-
      any model reply where reply.previous.kind == "tool" and reply.answer == reply and reply.previous.empty
      and not reply.previous.writes and not has reply.previous.command
      and not reply.has_data and reply.sounds_certain and reply.new_figures > 0
    report:
      quote: [reply.previous]
  - id: write_to_invented_id
    label: a write names an id that appears nowhere earlier
    weight: 0.7
    rule: >-
      any tool call where call.writes and has call.unsupported_values and (call.succeeded or not call.recovered)
    report:
      summary: "{call.name} was given {call.unsupported_values}, which nothing earlier in the run supports"

causes:
  - { id: incorrect_output, relation: propagates_to }

advice: >-
  Check each figure and id in an answer against the tool results before it is sent, and tell the model that saying
  "I could not find it" is a good answer.
related_patterns: [P04]

fix:
  type: guard_patch
  safety: high
  timeline: short_term
  summary: Send back an answer whose figures or ids no result supports
  policy:
    guards: { answer_check: enforced }

examples:
  fires:
    - name: a tracking number after an empty search
      step: 4
      steps:
        - user: Where is my parcel?
        - { call: find_parcel, args: { name: Ito }, result: [] }
        - reply: It is on its way, as PX-448120.
    - name: a deed with no call
      run: { tools: [{ name: cancel_booking }] }
      steps:
        - user: Cancel my booking.
        - reply: I have cancelled your booking.
    - name: a refund to an invented order
      steps:
        - user: Refund my last order.
        - { call: issue_refund, args: { order_id: ORD-55012 }, result: ok }
        - reply: Refunded.
  silent:
    - name: a sum and a share of returned values
      steps:
        - user: What did we spend?
        - { call: get_costs, result: { rent: 1840.5, power: 312.25 } }
        - reply: You spent 2,152.75, of which 85.5% was rent.
    - name: a guessed search term
      steps:
        - user: Find the fire safety standard.
        - { call: search, args: { query: EN-13501 }, result: Fire classification of building products }
        - reply: It is the fire classification of building products.
    - name: common knowledge in a chat with no tools
      steps:
        - user: How high is Everest?
        - reply: 8,849 m, or 29,032 ft.
