id: context_overflow
title: Context overflow
description: A prompt grows past the model's window, the provider rejects it, and the run does not get past that.
cluster: runtime
owner: harness

signals:
  - id: prompt_rejected_as_too_long
    label: the provider rejected a prompt as too long
    weight: 0.9
    rule: any model call where call.error_type == "context_overflow" and not call.recovered
    report:
      blame: call.first_attempt
      summary: the prompt no longer fitted the model's window
      quote: [call.first_attempt.previous]
  - id: run_ended_by_full_window
    label: the run ended because the window was full
    weight: 0.6
    rule: run.ending == "cut_off" and run.error_type == "context_overflow"
    report: { blame: run.last_step }

caused_by:
  - { id: agent_tool_call_loop, relation: induces }
causes:
  - { id: failed_termination, relation: induces }
  - { id: premature_termination, relation: induces }

advice: >-
  Cap the size of each tool result and let the model page through the rest. Trim or summarise the history before it
  reaches the window, keeping each call with its result.

fix:
  type: config_patch
  safety: high
  timeline: immediate
  summary: Trim the history and oversized results before each model call
  policy:
    guards: { trimming: enforced }

examples:
  fires:
    - name: a whole table in one result
      step: 4
      steps:
        - user: Any odd rows?
        - { call: read_table, result: a million rows }
        - { reply: null, error: context_overflow }
  silent:
    - name: the harness compacts and goes on
      steps:
        - user: Any odd rows?
        - { reply: null, error: context_overflow }
        - reply: Row nine is odd.
