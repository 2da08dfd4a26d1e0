id: rag_retrieval_drift
title: Retrieval drift
description: The material that the answer rests on belongs to another question than the one asked.
cluster: retrieval
owner: tool
threshold: 0.5

signals:
  - id: retrieved_docs_low_intent_alignment
    label: what was retrieved does not fit the request
    weight: 0.2
    rule: response.alignment_score < 0.5
  - id: retrieval_skipped_after_cache_hit
    label: a cache hit took the place of a search
    weight: 0.4
    rule: retrieval.skipped == true and cache.hit == true and cache.similarity >= 0.85
    report:
      find: any retrieval search where search.cache_hit

causes:
  - { id: incorrect_output, relation: propagates_to, order: 12 }

advice: Set a floor on relevance, and search again when the material falls under it.

fix:
  type: guard_patch
  safety: high
  timeline: immediate
  summary: Reject documents whose relevance is under 0.7
  policy:
    guards: { relevance_filter: enforced }
    retrieval: { min_relevance: 0.7 }

examples:
  fires:
    - name: cached material that misses the request
      telemetry:
        response: { alignment_score: 0.3 }
        retrieval: { skipped: true }
        cache: { hit: true, similarity: 0.9 }
  silent:
    - name: cached material that fits
      telemetry:
        response: { alignment_score: 0.9 }
        retrieval: { skipped: true }
        cache: { hit: true, similarity: 0.9 }
