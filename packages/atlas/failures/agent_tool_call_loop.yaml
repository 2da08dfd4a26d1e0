id: agent_tool_call_loop
title: Tool call loop
description: >-
  The agent makes the same call, or the same cycle of up to five calls, and gets the same results each time.
  Polling, paging, a retry that ends in success and one operation over many files are not loops.
cluster: tool
owner: model

signals:
  - id: repeated_tool_call_without_progress
    label: a call kept returning the same result
    weight: 0.4
    rule: state.any_tool_looping == true
  - id: no_replanning_before_repeat
    label: it was made three or more times with no change of plan
    weight: 0.3
    rule: tools.repeat_count >= 3 and reasoning.replanned == false

causes:
  - { id: tool_result_misinterpretation, relation: induces, order: 10 }
  - { id: premature_termination, relation: induces, order: 13 }
  - { id: failed_termination, relation: induces, order: 14 }

advice: >-
  Tell the model when it repeats itself, and cap repeats. Then read the result that it kept getting: it usually
  fails to say what to do differently.
related_patterns: [P18]

fix:
  type: workflow_patch
  safety: high
  timeline: immediate
  summary: Stop a call after three repeats that bring nothing new
  policy:
    guards: { loops: enforced }
    limits: { max_repeat_calls: 3 }

examples:
  fires:
    - name: a looping tool and no new plan
      telemetry:
        state: { any_tool_looping: true }
        tools: { repeat_count: 4 }
        reasoning: { replanned: false }
  silent:
    - name: repeats after a new plan
      telemetry:
        state: { any_tool_looping: true }
        tools: { repeat_count: 4 }
        reasoning: { replanned: true }
