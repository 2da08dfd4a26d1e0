id: unmodeled_failure
title: Failure of an unknown kind
description: The run went wrong, and no failure in the atlas explains it.
cluster: meta
owner: model
meta: true

signals:
  - id: symptoms_present_without_diagnosis
    label: the answer missed the request and the user corrected it
    weight: 0.4
    rule: response.alignment_score < 0.5 and interaction.user_correction_detected == true
  - id: no_known_pattern_matched
    label: no known failure matched
    weight: 0.3
    rule: meta.diagnosed_failure_count == 0

hints:
  - id: world_was_changed
    label: the agent changed something, so a mistake would last
    weight: 0.2
    rule: any tool call where call.writes and call.succeeded
  - id: write_refused
    label: a write was refused
    weight: 0.05
    rule: any tool call where call.failed and call.writes
  - id: user_corrected_agent
    label: the user corrected the agent
    weight: 0.05
    rule: any user message where message.corrects

# A mistake is passed on to every later step, so within each guess the earliest match is named.
guesses:
  - id: first_refused_write
    label: it is the first write that was refused and never went through
    rule: any tool call where call.failed and call.writes and has call.dedicated_tool and not call.recovered
  - id: last_write
    label: it is the last change that the agent made, after which nothing could be put right
    rule: >-
      any tool call where call.writes and has call.dedicated_tool and call.succeeded
      and no tool later after call where later.writes and later.succeeded
  - id: first_fruitless_call
    label: it is the first call that failed or came back empty
    rule: any tool call where call.failed or call.empty and not call.writes
  - id: first_figures_from_no_call
    label: it is the first message to bring in figures with no call behind them
    rule: any model reply where reply.calls == 0 and not reply.coordinates and reply.new_figures > 0
  - id: first_call
    label: it is the first call, on whose result the rest of the run builds
    rule: any tool call
  - id: first_reply
    label: it is the first reply to the task, on which the rest of the run builds
    rule: any model reply where has reply.previous and not reply.coordinates
  - id: only_step
    label: the run shows nothing else
    rule: any step last where last == run.last_step

advice: Read the run from the named step on. If the mistake recurs, describe it in a pack with `faultpath atlas new`.

fix:
  type: workflow_patch
  safety: medium
  timeline: immediate
  summary: Flag the run for a person
  policy:
    guards: { review_flag: enforced }

examples:
  silent:
    - name: a known failure explains the symptoms
      telemetry:
        response: { alignment_score: 0.2 }
        interaction: { user_correction_detected: true }
