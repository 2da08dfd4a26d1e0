id: context_truncation_loss
title: Loss of needed context
description: The context was shortened to fit, and the part that went was the part that the task needed.
cluster: retrieval
owner: harness

signals:
  - id: context_truncated_critical_info
    label: needed information was cut from the context
    weight: 0.4
    rule: context.truncated == true and context.critical_info_present == true
  - id: retrieval_missing_expected_content
    label: under half of the expected content was retrieved
    weight: 0.3
    rule: retrieval.expected_coverage < 0.5

causes:
  - { id: rag_retrieval_drift, relation: induces, order: 8 }
exclusive: { group: retrieval_root_conflict, order: 3 }

advice: Trim by importance instead of by age, and always keep the system prompt and the request.

fix:
  type: config_patch
  safety: medium
  timeline: long_term
  summary: Trim by priority, keeping the system prompt and the request
  policy:
    guards: { trimming: enforced }

examples:
  fires:
    - name: the needed part is cut
      telemetry:
        context: { truncated: true, critical_info_present: true }
        retrieval: { expected_coverage: 0.3 }
  silent:
    - name: only filler is cut
      telemetry:
        context: { truncated: true, critical_info_present: false }
        retrieval: { expected_coverage: 0.3 }
