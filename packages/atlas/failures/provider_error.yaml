id: provider_error
title: Model provider error
description: The model's provider refuses or fails a call, for its key, its quota or its own fault, and that ends the run.
cluster: runtime
owner: provider

signals:
  - id: provider_refused_credentials
    label: the provider refused the credentials, the quota or the model's name
    weight: 0.9
    rule: >-
      any model call where call.error_type in ["auth", "permission", "quota", "not_found"] and not call.recovered
    report:
      owner: harness
      blame: call.first_attempt
      summary: "the provider refused the model call ({call.error_type}), and none succeeded after it"
  - id: provider_unavailable
    label: the provider was overloaded or unreachable to the end
    weight: 0.85
    rule: >-
      any model call where call.error_type in ["rate_limit", "server", "connection"]
      and not call.recovered and run.ending != "open"
    report:
      blame: call.first_attempt
      summary: "the model call failed at the provider ({call.error_type}), and none succeeded after it"
      quote: [run.last_model_call]
      details: { retry_mode: '"enforced"' }

causes:
  - { id: failed_termination, relation: induces }
  - { id: premature_termination, relation: induces }

advice: >-
  For a refused key or a used-up quota, mend the account, since no retry can help. For rate limits and server errors,
  retry with a back-off and keep a second model to fall back on.
related_patterns: [P07, P10]

fix:
  type: config_patch
  safety: high
  timeline: immediate
  summary: Mend the key or the quota; retry errors that pass
  # Only the second signal sets retry_mode, so a refused key gets advice and no edit.
  policy:
    guards: { retries: "{retry_mode}" }

examples:
  fires:
    - name: overloaded on every attempt
      step: 2
      steps:
        - user: Draft a reply.
        - { reply: null, error: server }
        - { reply: null, error: server }
  silent:
    - name: overloaded once
      steps:
        - user: Draft a reply.
        - { reply: null, error: server }
        - reply: Here is a draft.
