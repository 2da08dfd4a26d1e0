id: step_limit_reached
title: Exhaustion of the step limit
description: A cap on steps or turns ends a run before its answer. If the run was going round in circles, that comes first.
cluster: runtime
owner: harness

signals:
  - id: step_cap_ended_run
    label: a cap on steps ended the run
    weight: 0.75
    rule: run.cut_off_by == "step_limit"
    report:
      blame: run.last_step
      summary: a cap on steps or time ended the run before it had answered
      # A long run that works in prose shows rules neither its progress nor its lack of it.
      symptom: run.steps > 40 and tools.call_count < 3

caused_by:
  - { id: agent_tool_call_loop, relation: induces }
causes:
  - { id: failed_termination, relation: induces }
  - { id: premature_termination, relation: induces }

advice: >-
  If the steps were all useful, raise the cap or give the agent a tool that does many items at once. Either way, let
  the model answer with what it has when the cap is reached.

fix:
  type: workflow_patch
  safety: high
  timeline: short_term
  summary: Give the user a reply when the cap is reached
  policy:
    guards: { final_reply: enforced }

examples:
  fires:
    - name: stopped between two files
      run: { ending: { state: cut_off, reason: step_limit } }
      steps:
        - user: Check all the contracts.
        - { call: read_file, args: { path: a.txt }, result: fine }
        - { call: read_file, args: { path: b.txt }, result: fine }
  silent:
    - name: the log just ends on a result
      steps:
        - user: Check all the contracts.
        - { call: read_file, args: { path: a.txt }, result: fine }
