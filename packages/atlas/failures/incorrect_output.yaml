id: incorrect_output
title: Incorrect output
description: >-
  The answer does not give the user what they asked for. This is usually the visible end of an earlier failure.
cluster: output
owner: model

signals:
  - id: output_misaligned_with_intent
    label: the answer does not fit the request
    weight: 0.4
    rule: response.alignment_score < 0.5
  - id: user_correction_required
    label: the user had to correct the agent
    weight: 0.3
    rule: interaction.user_correction_detected == true
    report:
      find: any user message where message.corrects
      blame: run.answer
      quote: [message]
  - id: grounding_data_absent
    label: a long answer was given though no tool returned data
    weight: 0.15
    rule: grounding.tool_provided_data == false and grounding.response_length > 200
  - id: grounding_gap_not_acknowledged
    label: the answer does not admit that it had no data
    weight: 0.15
    rule: grounding.tool_provided_data == false and grounding.uncertainty_acknowledged == false

advice: >-
  Look upstream first. If nothing is there, check the answer against the request and the tool results before it is
  sent.

fix:
  type: workflow_patch
  safety: high
  timeline: immediate
  summary: Check the answer before sending it
  blocked_by: [grounding_gap_not_acknowledged]
  policy:
    guards: { answer_check: enforced }

examples:
  fires:
    - name: a poor answer that the user corrects
      telemetry:
        response: { alignment_score: 0.3 }
        interaction: { user_correction_detected: true }
  silent:
    - name: a good answer that the user amends
      telemetry:
        response: { alignment_score: 0.9 }
        interaction: { user_correction_detected: true }
