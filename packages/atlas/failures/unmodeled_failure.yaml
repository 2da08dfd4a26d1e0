id: unmodeled_failure
title: Failure of an unknown kind
description: The run went wrong, and no failure in the atlas explains it.
cluster: meta
owner: model
meta: true

signals:
  - id: symptoms_present_without_diagnosis
    label: the answer missed the request and the user corrected it
    weight: 0.4
    rule: response.alignment_score < 0.5 and interaction.user_correction_detected == true
  - id: no_known_pattern_matched
    label: no known failure matched
    weight: 0.3
    rule: meta.diagnosed_failure_count == 0

advice: Read the run from the named step on. If the mistake recurs, describe it in a pack with `faultpath atlas new`.

fix:
  type: workflow_patch
  safety: medium
  timeline: immediate
  summary: Flag the run for a person
  policy:
    guards: { review_flag: enforced }

examples:
  silent:
    - name: a known failure explains the symptoms
      telemetry:
        response: { alignment_score: 0.2 }
        interaction: { user_correction_detected: true }
