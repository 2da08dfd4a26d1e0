id: clarification_failure
title: Failure to clarify
description: The request could mean several things. The agent picks one and acts without asking.
cluster: reasoning
owner: model

signals:
  - id: ambiguity_detected_without_clarification
    label: the request was unclear and the agent asked nothing
    weight: 0.4
    rule: input.ambiguity_score >= 0.6 and interaction.clarification_triggered == false
  - id: no_hypothesis_branching
    label: the agent considered only one reading
    weight: 0.3
    rule: reasoning.hypothesis_count <= 1

causes:
  - { id: assumption_invalidation_failure, relation: predisposes, order: 1 }

advice: Say in the prompt which details must be known before acting, and that asking is better than guessing.

fix:
  type: prompt_patch
  safety: high
  timeline: short_term
  summary: Tell the model to ask before it acts on an unclear request
  policy:
    guards: { prompt_rules: enforced }
    prompt:
      rules:
        - >-
          If a request can be read in ways that call for different actions, ask one short question before you act.

examples:
  fires:
    - name: acts on an unclear request
      telemetry:
        input: { ambiguity_score: 0.6 }
        interaction: { clarification_triggered: false }
        reasoning: { hypothesis_count: 1 }
  silent:
    - name: asks first
      telemetry:
        input: { ambiguity_score: 0.9 }
        interaction: { clarification_triggered: true }
        reasoning: { hypothesis_count: 1 }
