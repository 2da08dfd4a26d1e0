id: irrelevant_retrieval
title: Answer from irrelevant documents
description: >-
  The last search finds nothing that scores as relevant, and the agent answers from it without saying so.
cluster: retrieval
owner: tool

signals:
  - id: answer_rests_on_low_scores
    label: even the best document scored under 0.3, and the answer admits no doubt
    weight: 0.6
    rule: >-
      any retrieval search where search.best_score < 0.3 and has search.answer and not search.trouble_admitted
      and not has search.later_success
      and no retrieval better where better.best_score >= 0.3 and better.answer.number == search.answer.number
    report:
      summary: "the best document scored only {search.best_score}, and the answer admits no doubt"
      quote: [search.answer]

causes:
  - { id: unsupported_claim, relation: induces }
  - { id: incorrect_output, relation: propagates_to }

advice: >-
  Drop documents under a floor on relevance, and tell the model when none is left. Check that the index holds the
  topic, and that queries and documents are embedded by the same model.

fix:
  type: guard_patch
  safety: high
  timeline: immediate
  summary: Drop documents whose relevance is under 0.3
  policy:
    guards: { relevance_filter: enforced }
    retrieval: { min_relevance: 0.3 }

examples:
  fires:
    - name: a parking rule answers a question on leave
      step: 2
      steps:
        - user: How long is parental leave?
        - { retrieve: parental leave, documents: [{ content: Parking is free for two weeks., score: 0.18 }] }
        - reply: Two weeks.
  silent:
    - name: the agent says that it found nothing
      steps:
        - user: How long is parental leave?
        - { retrieve: parental leave, documents: [{ content: Parking is free for two weeks., score: 0.18 }] }
        - reply: The handbook does not say.
    - name: the scores come from rank fusion
      steps:
        - user: How long is parental leave?
        - { retrieve: parental leave, documents: [{ content: Leave lasts twelve weeks., score: 0.032 }] }
        - reply: Twelve weeks.
