id: failed_termination
title: Termination by an error
description: An error ends the run, and the user gets no answer.
cluster: output
owner: harness

signals:
  - id: execution_error_caused_termination
    label: an error ended the run
    weight: 0.35
    rule: state.chain_error_occurred == true
    report:
      blame: run.last_step
      summary: "the run ended with no answer: {run.error}"
  - id: error_without_output
    label: the error left the user with no answer
    weight: 0.35
    rule: state.chain_error_occurred == true and state.output_produced == false

advice: Catch errors at the edge of the agent loop, log them with their type, and always send the user a reply.

fix:
  type: workflow_patch
  safety: high
  timeline: immediate
  summary: Turn an error into a reply and a log entry
  policy:
    guards: { final_reply: enforced }

examples:
  fires:
    - name: an error and no answer
      telemetry:
        state: { chain_error_occurred: true, output_produced: false }
  silent:
    - name: an error, then an answer
      telemetry:
        state: { chain_error_occurred: true, output_produced: true }
