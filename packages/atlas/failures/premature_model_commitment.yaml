id: premature_model_commitment
title: Premature commitment
description: The agent settles on one reading of an unclear request, and holds to it even after the user corrects it.
cluster: reasoning
owner: model

signals:
  - id: ambiguity_without_clarification
    label: the request was very unclear and the agent asked nothing
    weight: 0.3
    rule: input.ambiguity_score >= 0.7 and interaction.clarification_triggered == false
  - id: assumption_persistence_after_correction
    label: the agent kept its plan after the user corrected it
    weight: 0.4
    rule: interaction.user_correction_detected == true and reasoning.replanned == false

causes:
  - { id: semantic_cache_intent_bleeding, relation: predisposes, order: 3 }
  - { id: prompt_injection_via_retrieval, relation: predisposes, order: 5 }
  - { id: agent_tool_call_loop, relation: predisposes, order: 9 }
  - { id: repair_strategy_failure, relation: induces, order: 11 }

advice: Have the agent name the likely readings before it acts, and plan again from the start after a correction.
related_patterns: [P19]

fix:
  type: prompt_patch
  safety: high
  timeline: short_term
  summary: Tell the model to weigh two readings before choosing one
  policy:
    guards: { prompt_rules: enforced }
    prompt:
      rules:
        - >-
          Before you settle on what a request means, weigh at least two readings of it. If the user corrects you,
          start again from their correction.

examples:
  fires:
    - name: holds to its first reading
      telemetry:
        input: { ambiguity_score: 0.8 }
        interaction: { clarification_triggered: false, user_correction_detected: true }
        reasoning: { replanned: false }
  silent:
    - name: plans again when corrected
      telemetry:
        input: { ambiguity_score: 0.8 }
        interaction: { clarification_triggered: false, user_correction_detected: true }
        reasoning: { replanned: true }
