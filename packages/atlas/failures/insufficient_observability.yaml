id: insufficient_observability
title: Insufficient observability
description: >-
  The input lacks so much that most failures could not be seen even if they happened. For a trace, that means that
  message contents were not recorded.
cluster: meta
owner: harness
meta: true
threshold: 0.5

signals:
  - id: high_field_absence_rate
    label: many of the fields that diagnosis needs are missing
    weight: 0.4
    rule: meta.missing_field_count >= 4 and meta.total_expected_fields >= 6
    report:
      blame: run.last_step
      summary: the trace records that calls were made, but not what was said
  - id: critical_fields_missing
    label: six or more of those fields are missing
    weight: 0.3
    rule: meta.missing_field_count >= 6

advice: Turn on content capture in your tracing, or supply the missing telemetry fields, and diagnose again.

fix:
  type: config_patch
  safety: medium
  timeline: short_term
  summary: Record the missing fields
  policy:
    recording: { content: true, prompts: true }

examples:
  fires:
    - name: almost nothing is supplied
      telemetry:
        tools: { call_count: 2 }
  silent:
    - name: most fields are supplied
      telemetry:
        input: { ambiguity_score: 0.1 }
        interaction: { clarification_triggered: false, user_correction_detected: false }
        reasoning: { replanned: false }
        cache: { hit: false }
        response: { alignment_score: 0.9 }
