id: uncaught_exception
title: Uncaught exception
description: The run's last message holds a stack trace of the agent's own program, where an answer should be.
cluster: runtime
owner: harness

signals:
  - id: stack_trace_in_last_message
    label: the last message holds an exception that nothing caught
    weight: 0.7
    rule: has run.last_step.exception and run.last_step.kind == "model"
    report:
      blame: run.last_step
      summary: "the run ends on an exception that nothing caught: {run.last_step.exception}"
      # A long run that works in prose shows rules neither its progress nor its lack of it.
      symptom: run.steps > 40 and tools.call_count < 3

causes:
  - { id: failed_termination, relation: induces }

advice: >-
  Catch exceptions around each model and tool call. Retry those that pass, and turn the rest into a reply, so that one
  refused request does not end the whole run.

fix:
  type: workflow_patch
  safety: high
  timeline: immediate
  summary: Turn an error into a reply and a log entry
  policy:
    guards: { final_reply: enforced }

examples:
  fires:
    - name: the harness dies in the middle of a reply
      step: 2
      steps:
        - user: Find the opening hours.
        - reply: |
            Opening the page.
            Traceback (most recent call last):
              File "agent.py", line 40, in step
            ConnectionResetError: connection lost
  silent:
    - name: the agent quotes what a tool printed
      steps:
        - user: Why does the script fail?
        - call: bash
          result: &trace |
            Traceback (most recent call last):
              File "job.py", line 3, in <module>
            KeyError: region
        - reply: *trace
