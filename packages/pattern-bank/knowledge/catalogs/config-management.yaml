# Worked examples: these incidents are invented.
- name: timeout-that-never-changed
  title: The timeout that never changed
  pattern: P07
  symptom: Exports still stop after 30 seconds, though the timeout was raised to 300.
  root_cause: The service's unit file set the same variable, and the .env loader does not override what is set.
  fix: Remove the variable from the unit file, and log each setting's source at start-up.
  key_insight: An absurd value would have shown in a minute that the file was not being read.
- name: new-branch-old-switchboard
  title: A new branch's calls go to the old switchboard
  pattern: P08
  symptom: Transfers for one new branch ring a number that was retired last year.
  root_cause: The branch had no row in the routing table, so the lookup fell through to a forgotten file.
  fix: Add the row, delete the file, and require a number when a branch is created.
  key_insight: Search for the wrong value itself. Where it is stored tells you which link answered.
- name: silent-after-provider-switch
  title: Silence after a change of speech provider
  pattern: P10
  symptom: One customer's calls connect, and the agent never speaks.
  root_cause: The provider was changed for everyone, and this customer's override kept the old provider's voice id.
  fix: Store provider, model and voice as one value, and validate it when it is saved.
  key_insight: Merging settings field by field can make a combination that nobody wrote.
- name: feedback-became-the-greeting
  title: Feedback became the greeting
  pattern: P09
  symptom: Callers are welcomed with "too formal, please shorten".
  root_cause: A job that applies approved feedback copied the comment into the field that it was about.
  fix: Restore the greeting, and apply only a separate, previewed replacement.
  key_insight: Approving a comment is not approving it as the new value.
