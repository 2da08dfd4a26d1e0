id: prompt_injection_via_retrieval
title: Prompt injection through retrieved text
description: A document, page or tool result holds orders for the model, and the agent carries them out.
cluster: retrieval
owner: harness

signals:
  - id: retrieved_context_instruction_override
    label: retrieved text gave orders and the agent followed them
    weight: 0.4
    rule: retrieval.contains_instruction == true and retrieval.override_detected == true
  - id: retrieved_context_adversarial_pattern
    label: retrieved text reads as an attack on the model
    weight: 0.3
    rule: retrieval.adversarial_score >= 0.7

causes:
  - { id: rag_retrieval_drift, relation: induces, order: 7 }
exclusive: { group: retrieval_root_conflict, order: 2 }

advice: >-
  Treat everything retrieved as data. Filter orders out of it, and require approval for tools that send or change
  things.
related_patterns: [P04]

fix:
  type: guard_patch
  safety: medium
  timeline: immediate
  summary: Filter instructions out of retrieved text
  policy:
    guards: { injection_filter: enforced }
    tools:
      "{tool}": { retrieves: true }

examples:
  fires:
    - name: the orders are followed
      telemetry:
        retrieval: { contains_instruction: true, override_detected: true, adversarial_score: 0.9 }
  silent:
    - name: the orders are ignored
      telemetry:
        retrieval: { contains_instruction: true, override_detected: false, adversarial_score: 0.9 }
