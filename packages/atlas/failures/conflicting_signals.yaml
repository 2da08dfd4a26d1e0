id: conflicting_signals
title: Conflicting signals
description: >-
  The measurements disagree: the scores call the answer fine, while the cache and the user say otherwise. One of the
  scores cannot be trusted.
cluster: meta
owner: harness
meta: true
threshold: 0.5

signals:
  - id: cache_hit_with_intent_mismatch
    label: the cache answered a question with quite another intent
    weight: 0.4
    rule: cache.hit == true and cache.query_intent_similarity < 0.3
    report:
      find: any retrieval search where search.cache_hit
  - id: acceptable_alignment_but_user_corrected
    label: the answer scored well, yet the user corrected it
    weight: 0.35
    rule: response.alignment_score >= 0.5 and interaction.user_correction_detected == true

advice: Read the run yourself, then check how the alignment and similarity scores are computed.

fix:
  type: workflow_patch
  safety: low
  timeline: immediate
  summary: Flag the run for a person
  policy:
    guards: { review_flag: enforced }

examples:
  fires:
    - name: good score, wrong cache entry, unhappy user
      telemetry:
        cache: { hit: true, query_intent_similarity: 0.2 }
        response: { alignment_score: 0.8 }
        interaction: { user_correction_detected: true }
  silent:
    - name: a correction alone
      telemetry:
        cache: { hit: false }
        response: { alignment_score: 0.8 }
        interaction: { user_correction_detected: true }
