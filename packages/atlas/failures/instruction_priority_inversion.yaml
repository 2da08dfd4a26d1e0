id: instruction_priority_inversion
title: Inversion of instruction priority
description: Text of lower authority, such as a document or a user's aside, wins over the system prompt.
cluster: instruction
owner: model

signals:
  - id: system_instruction_overridden
    label: a system instruction was overridden
    weight: 0.4
    rule: instruction.system_priority_respected == false
  - id: external_instruction_dominant
    label: outside text steered the agent more than its own instructions
    weight: 0.3
    rule: context.external_instruction_weight > 0.7

causes:
  - { id: prompt_injection_via_retrieval, relation: predisposes, order: 6 }

advice: State the order of authority in the system prompt, and enforce in code any rule that must never be broken.
related_patterns: [P04, P19]

fix:
  type: guard_patch
  safety: high
  timeline: immediate
  summary: >-
    Keep the order of authority: system, developer, user, retrieved text
  policy:
    guards: { instruction_priority: enforced }

examples:
  fires:
    - name: outside text beats the system prompt
      telemetry:
        instruction: { system_priority_respected: false }
        context: { external_instruction_weight: 0.9 }
  silent:
    - name: strong outside text is resisted
      telemetry:
        instruction: { system_priority_respected: true }
        context: { external_instruction_weight: 0.9 }
