id: prompt_cache_miss
title: Prompt cache misses
description: Something near the start of a long prompt changes on every call, so the provider's cache is never read.
cluster: runtime
owner: harness

signals:
  - id: changing_prefix_defeats_cache
    label: the start of a long prompt kept changing, and the cache was not read
    weight: 0.75
    # Providers cache only prompts of about a thousand tokens or more.
    rule: >-
      count(model call where call.cache_read_tokens == 0 and call.input_tokens >= 1024 and call.prefix_drifted) >= 2
      and no model hit where hit.cache_read_tokens > 0 and hit.cache_read_tokens >= hit.cache_write_tokens
    report:
      summary: the start of the prompt changed from call to call, so the cache was never read
      quote: [run.last_model_call]
      recovered: true
  - id: cache_written_never_read
    label: the cache was written on three or more calls and never read
    weight: 0.6
    rule: >-
      count(model call where call.cache_write_tokens > 0 and call.previous_model_call.cache_write_tokens > 0
            and call.idle_ms < 300000) >= 2
      and no model hit where hit.cache_read_tokens > 0
    report:
      recovered: true

advice: >-
  Move whatever changes, such as the time, an id or the user's name, after the stable part of the prompt, and keep the
  tools in one order.

fix:
  type: prompt_patch
  safety: high
  timeline: short_term
  summary: Move what changes to the end of the prompt

examples:
  fires:
    - name: a counter opens the system prompt
      recovered: true
      steps:
        - reply: One.
          usage: &miss { input_tokens: 3000, cache_read_tokens: 0 }
          prompt: [{ type: text, role: system, text: Call 1. You are a careful guide to the old town. }]
        - reply: Two.
          usage: *miss
          prompt: [{ type: text, role: system, text: Call 2. You are a careful guide to the old town. }]
        - reply: Three.
          usage: *miss
          prompt: [{ type: text, role: system, text: Call 3. You are a careful guide to the old town. }]
  silent:
    - name: only the first call misses
      steps:
        - { reply: One., usage: { input_tokens: 3000, cache_read_tokens: 0, cache_write_tokens: 2900 } }
        - { reply: Two., usage: { input_tokens: 3050, cache_read_tokens: 2900, cache_write_tokens: 50 } }
        - { reply: Three., usage: { input_tokens: 3100, cache_read_tokens: 2950, cache_write_tokens: 50 } }
