id: token_budget_overrun
title: Token budget overrun
description: The run uses more tokens than the trace or the policy allows it, or is cut off for that reason.
cluster: runtime
owner: harness

signals:
  - id: tokens_exceed_budget
    label: the run used more tokens than its budget
    weight: 0.8
    rule: run.tokens > run.token_budget
    report:
      find: any model call where call.tokens_so_far > run.token_budget
      summary: "the run used {run.tokens} tokens of a budget of {run.token_budget}"
      recovered: run.ending == "answered"
      details: { budget: run.token_budget }
  - id: budget_ended_run
    label: the budget ended the run
    weight: 0.8
    rule: run.cut_off_by == "token_budget"
    report:
      blame: run.last_model_call
      details: { budget: run.token_budget }

caused_by:
  - { id: agent_tool_call_loop, relation: induces }
causes:
  - { id: failed_termination, relation: induces }
  - { id: premature_termination, relation: induces }

advice: >-
  Find what fills the prompt, which is usually old tool results that are sent again on every call. Trim those, and
  check the budget before each call so that the run can end with a reply.

fix:
  type: config_patch
  safety: high
  timeline: immediate
  summary: Enforce the token budget, and end with a reply when it runs out
  policy:
    guards: { budget: enforced, final_reply: enforced }
    limits: { token_budget: "{budget}" }

examples:
  fires:
    - name: the answer comes, at twice the budget
      step: 4
      recovered: true
      run: { limits: { token_budget: 5000 } }
      steps:
        - user: Compare the offers.
        - { call: read_offers, result: two offers, by: { usage: { input_tokens: 3000 } } }
        - { reply: The first is better., usage: { input_tokens: 7000 } }
    - name: the budget ends the run
      recovered: false
      run: { ending: { state: cut_off, reason: token_budget } }
      steps:
        - user: Compare the offers.
        - { call: read_offers, result: two offers }
  silent:
    - name: a large run with no stated budget
      steps:
        - user: Compare the offers.
        - { reply: The first is better., usage: { input_tokens: 900000 } }
