# Worked examples: these incidents are invented.
- name: fault-code-as-user-id
  title: A fault code used as the user id
  pattern: P13
  symptom: The login step is green, and every later call to the ERP is refused.
  root_cause: A regular expression took the reply's first integer. In a failed login, that is the fault code.
  fix: Parse the XML, and fail on a fault element before reading any value.
  key_insight: The step that fails is often the one after the step that is wrong.
- name: empty-password-in-body
  title: The stored password is empty in the request body
  pattern: P11
  symptom: The API rejects the workflow's login, and accepts the same password from curl.
  root_cause: Credential expressions were filled in for headers only, and became an empty string in the body.
  fix: Use a credential type that adds the field to the body itself.
  key_insight: Look at the request that was sent before you doubt the secret.
- name: nine-byte-invoices
  title: Uploaded invoices are nine bytes long
  pattern: P16
  symptom: PDFs that the workflow attaches to orders will not open.
  root_cause: The code decoded the binary field as base64. With files stored on disk, it holds the storage mode's name.
  fix: Read the content with the platform's buffer helper.
  key_insight: Different inputs gave outputs of one size, so the input was never read.
- name: mail-to-a-template
  title: Mail addressed to a template
  pattern: P14
  symptom: A generated workflow sends its mail to "{{ $json.email }}", and each one bounces.
  root_cause: The generator left out the equals sign that marks a field as an expression.
  fix: Add the marker in the generator, and reject unmarked fields that hold braces.
  key_insight: The editor adds the marker for you, so only generated workflows lacked it.
