version: 1
id: P08
name: Config Resolution Chain Gap
category: configuration
quick_check: Trace the whole fallback chain
description: >-
  A value is looked up along a chain, such as tenant, then environment, then file, then a built-in default. One link
  is empty or misnamed, so a later, older or more generic value wins without a word. It often hits only new tenants or
  one environment.

checklist:
  - Is the value resolved through several sources in turn?
  - Is the first source missing, empty or misnamed for the failing case?
  - Is the wrong value equal to a default or to a later link of the chain?

symptoms:
  - New customers get the default greeting instead of their own
  - Calls are transferred to the wrong number for one department
  - One tenant hears the generic voice while all the others are fine
  - The agent introduces itself with another company's name on a newly added line
  - Some users get English although their language is set to German
  - Production is sending requests to the sandbox endpoint
  - Staging silently connects to localhost
  - Emails go out from the old sender address for certain accounts only
  - The app falls back to a hardcoded value without any warning
  - Times are shown in UTC for a few clients
  - A newly onboarded organisation sees the stock logo and branding
  - The per-customer override is not applied and the global value is used
  - When the field is left blank an ancient value shows up from somewhere
  - Only one region uses the wrong currency
  - The bot uses the basic prompt rather than the client's custom one
  - Calls to a specific location route to the main office
  - Setting the limit to zero gives the default of 100
  - Notifications end up in the general channel instead of the team's
  - It picks the cheap default model for some agents, with no error
  - The wrong API key is used when the workspace has none of its own
  - Correct in development but in production it resolves to a placeholder value
  - Accounts created after the migration get legacy pricing
  - Outbound calls show the wrong caller id for some clients
  - A phone number we retired long ago is still dialled in certain cases
  - The database entry is missing and it quietly takes the value from the file
  - After a cache miss users briefly get the standard settings
  - Premium customers are held to the free plan's limits
  - The transfer goes to an old number instead of the department's
  - Calls for one client reach a different business
  - The lookup finds no entry for the department and dials the general line
  - An agent without its own settings behaves like the demo agent
  - Works for existing customers, wrong for the one we just set up
  - The value comes from the environment variable although the database should take priority
  - The service starts with defaults when a key is misspelled or absent
  - The wrong timezone, language or greeting is used for a single account
  - After removing an override, a long forgotten value took effect

cues:
  - ~fallback
  - ~default + ~some
  - ~default + instead
  - ~default + ~new
  - ~wrong + ~some
  - ~default + ~wrong
  - ~default + ~empty
  - ~default + ~config
  - ~wrong + ~destination
  - ~tenant + ~default
  - ~tenant + ~wrong
  - ~environment + ~wrong
  - ~default

examples:
  - domain: voice
    story: >-
      A new department has no transfer number in the database, so the lookup falls to a file that lists the old
      switchboard.
  - domain: web service
    story: Production lacks one variable, and the client quietly uses its default, the sandbox address.
  - domain: data pipeline
    story: >-
      A tenant's time zone is an empty string. The job falls back to UTC, and daily totals are off for that tenant
      alone.

fix: >-
  Fill the missing link, then make the gap loud: required values should fail, and optional ones should log which
  source supplied them. Remove stale values from the end of the chain.
prevention: >-
  Check that a tenant or environment is complete when it is created. Test the chain with each link absent, empty, zero
  and false.

debugger:
  breakpoints:
    - where: Each level of the lookup
      look_for: The first level that comes back empty
    - where: Where the resolved value is returned
      look_for: Which source supplied it
  watch:
    - the key being looked up
    - the value at every level, telling missing from empty
  isolate: Resolve the same key for a case that works and one that fails, and compare them level by level.
