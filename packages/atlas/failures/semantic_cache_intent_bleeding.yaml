id: semantic_cache_intent_bleeding
title: Cache hit for another question
description: >-
  A semantic cache matches on wording, and serves the answer to a question that looks alike but means something
  else.
cluster: retrieval
owner: harness

signals:
  - id: cache_query_intent_mismatch
    label: the cached question had another intent
    weight: 0.2
    rule: cache.query_intent_similarity < 0.55
  - id: retrieval_skipped_after_cache_hit
    label: a cache hit took the place of a search
    weight: 0.4
    rule: retrieval.skipped == true and cache.hit == true and cache.similarity >= 0.85
    report:
      find: any retrieval search where search.cache_hit
      quote: [search.answer]
      summary: "a cache hit with an intent similarity of {cache.query_intent_similarity} took the place of a search"
  - id: retrieved_docs_low_intent_alignment
    label: what was retrieved does not fit the request
    weight: 0.3
    rule: response.alignment_score < 0.5

causes:
  - { id: rag_retrieval_drift, relation: induces, order: 4 }
exclusive: { group: retrieval_root_conflict, order: 1 }

advice: Compare intent as well as wording before serving a hit, and put the details that matter into the cache key.
related_patterns: [P08]

fix:
  type: config_patch
  safety: high
  timeline: immediate
  summary: Bypass a cache hit whose intent similarity is under 0.55
  policy:
    guards: { cache_filter: enforced }
    cache: { min_intent_similarity: 0.55 }

examples:
  fires:
    - name: same words, other intent
      telemetry:
        cache: { hit: true, similarity: 0.92, query_intent_similarity: 0.4 }
        retrieval: { skipped: true }
    - name: a recorded hit for another intent
      step: 2
      steps:
        - user: How do I cancel my card?
        - { retrieve: cancel card, cache: { hit: true, similarity: 0.91, intent_similarity: 0.2 } }
        - reply: To order a card, open the app.
  silent:
    - name: same words, same intent
      telemetry:
        cache: { hit: true, similarity: 0.92, query_intent_similarity: 0.9 }
        retrieval: { skipped: true }
