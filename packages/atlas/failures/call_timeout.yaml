id: call_timeout
title: Call timeout
description: A model or tool call hangs or runs into its time limit, and that ends the run.
cluster: runtime
owner: tool

signals:
  - id: model_call_timed_out
    label: a model call timed out, and none succeeded after it
    weight: 0.85
    rule: any model call where call.error_type == "timeout" and not call.recovered and run.ending != "open"
    report:
      owner: provider
      blame: call.first_attempt
      summary: the model call timed out, and none succeeded after it
  - id: tool_call_timed_out
    label: a tool call timed out, and the run ended there
    weight: 0.85
    rule: >-
      any tool call where run.ending == "cut_off" and not has call.later_success and not has call.answer
      and (call.error_type == "timeout"
           or run.error_type == "timeout" and not has call.next_model_call and (call.failed or not call.finished))
    report:
      blame: call.first_attempt
      summary: "{call.name} did not return in time, and the run ended there"
  - id: run_timed_out
    label: a time limit ended the run
    weight: 0.6
    rule: run.ending == "cut_off" and run.error_type == "timeout"
    report: { blame: run.last_step, owner: harness, summary: "a time limit ended the run ({run.error})" }

causes:
  - { id: failed_termination, relation: induces }
  - { id: premature_termination, relation: induces }

advice: >-
  Give each call a limit well under the run's own, and return a timeout as a result that the agent can act on. Turn
  slow work into a job that is started and then polled.

fix:
  type: config_patch
  safety: high
  timeline: immediate
  summary: Time calls out early, and answer the user when one does
  policy:
    guards: { timeouts: enforced, final_reply: enforced }

examples:
  fires:
    - name: a render hangs until the run is killed
      step: 3
      run: { ending: { state: cut_off, reason: error, error: { type: timeout, message: deadline exceeded } } }
      steps:
        - user: Render the brochure.
        - { call: render_pdf }
    - name: the model never replies
      steps:
        - user: Summarise this.
        - { reply: null, error: timeout }
  silent:
    - name: the retry is answered
      steps:
        - user: Summarise this.
        - { reply: null, error: timeout }
        - reply: It is about bees.
