id: premature_termination
title: Termination with no answer
description: >-
  The run is closed with no error and no answer, often straight after a tool result that the model never saw.
cluster: output
owner: harness

signals:
  - id: silent_exit_without_output
    label: the run ended with neither an answer nor an error
    weight: 0.5
    rule: state.output_produced == false and state.chain_error_occurred == false
    report:
      blame: run.last_step
      summary: the run was closed with no answer
  - id: tools_called_but_no_output
    label: tools were called, but no answer followed
    weight: 0.25
    rule: state.output_produced == false and tools.call_count > 0

advice: >-
  Check the loop's stop condition: it must call the model again after a tool result. Send a reply on every ending.

fix:
  type: workflow_patch
  safety: high
  timeline: immediate
  summary: Never end a run without a reply
  policy:
    guards: { final_reply: enforced }

examples:
  fires:
    - name: tools run, then silence
      telemetry:
        state: { output_produced: false, chain_error_occurred: false }
        tools: { call_count: 2 }
    - name: the trace is closed right after a result
      run: { ending: { state: cut_off, reason: closed } }
      steps:
        - user: Is the lift working?
        - { call: get_lift_status, result: working }
    - name: the last words announce a step that never comes
      steps:
        - user: Fix the typo.
        - { call: read_file, result: teh }
        - { reply: "I will now correct it:", finish_reason: stop }
  silent:
    - name: tools run, then an answer
      telemetry:
        state: { output_produced: true, chain_error_occurred: false }
        tools: { call_count: 2 }
    - name: a log that ends on a hand-over
      steps:
        - user: I want to speak to someone.
        - { call: hand_over, result: transferred }
