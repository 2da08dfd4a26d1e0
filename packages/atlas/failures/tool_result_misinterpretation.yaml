id: tool_result_misinterpretation
title: Misread tool result
description: A tool returns a valid result, and the agent records or acts on something else.
cluster: tool
owner: model

signals:
  - id: tool_output_misaligned_with_state
    label: a valid result was recorded wrongly
    weight: 0.4
    rule: tool.output_valid == true and state.updated_correctly == false
  - id: decision_inconsistent_with_tool_output
    label: the agent acted on another value than the tool returned
    weight: 0.3
    rule: agent.decision_value != tool.output_value

advice: Return results with named fields and units, and validate them against a schema before the model reads them.
related_patterns: [P13]

fix:
  type: guard_patch
  safety: high
  timeline: short_term
  summary: Validate tool output against its schema
  policy:
    guards: { result_check: enforced, error_results: enforced }

examples:
  fires:
    - name: acts on the opposite value
      telemetry:
        tool: { output_valid: true, output_value: sold_out }
        state: { updated_correctly: false }
        agent: { decision_value: available }
  silent:
    - name: acts on the returned value
      telemetry:
        tool: { output_valid: true, output_value: sold_out }
        state: { updated_correctly: false }
        agent: { decision_value: sold_out }
