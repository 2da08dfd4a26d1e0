id: repair_strategy_failure
title: Failed repair
description: A bad output is patched in place instead of being generated afresh, and the patch is no better.
cluster: reasoning
owner: model

signals:
  - id: output_patched_without_regeneration
    label: a bad output was patched instead of generated afresh
    weight: 0.4
    rule: output.repair_attempted == true and output.regenerated == false
  - id: repair_quality_below_threshold
    label: the repair was poor
    weight: 0.3
    rule: output.repair_quality < 0.5

causes:
  - { id: failed_termination, relation: induces, order: 15 }

advice: After one failed patch, discard the output and generate it again from the request.
related_patterns: [P22]

fix:
  type: workflow_patch
  safety: low
  timeline: long_term
  summary: Regenerate a bad output instead of patching it
  policy:
    guards: { answer_check: enforced }
    answer: { on_failure: regenerate }

examples:
  fires:
    - name: a poor patch
      telemetry:
        output: { repair_attempted: true, regenerated: false, repair_quality: 0.2 }
  silent:
    - name: a good patch
      telemetry:
        output: { repair_attempted: true, regenerated: false, repair_quality: 0.9 }
