id: S03
name: Silent Schema Drift
tier: L3
patterns: [P07, P02, P13]
symptom: >-
  Since a column was renamed, every customer's phone number is 1054. The migration succeeded, the data is intact, and
  the profile service logs each lookup as a success.
architecture: |-
  - `database.mjs` holds the rows, and a published schema that tells clients the columns' names.
  - `migrator.mjs` renames a column and publishes the new schema.
  - `reporter.mjs` runs a nightly report.
  - `profiles.mjs` looks up phone numbers, with the options in `settings.json`.
red_herrings:
  - lead: The formatter cuts numbers short.
    why_not: It keeps seven digits, and 1054 is no part of the real number.
  - lead: The database warned of stale index statistics during the migration.
    why_not: Selecting the new column by hand returns the right value.
  - lead: It cannot be the schema cache, since settings.json turns that off.
    why_not: The service reads a key with another spelling, so the cache is on.
investigation:
  - One value for every customer is not data. Print the raw reply, and see "ERR 1054 unknown column".
  - Make the service fail on errors, so that the rest of the search has a signal.
  - It asks for the old column. Print the setting where it is used, and see that it is undefined.
  - With the cache off, lookups work until the nightly report. Search for everything that publishes a schema.
root_cause: >-
  The setting that turns the schema cache off is never read (P07), and the report overwrites the published schema with
  its own old copy (P02). Either makes the query fail, and the parser takes the error's code for the number (P13).
blast_radius: >-
  Every lookup since the migration, and whatever stored or dialled its result. Unknown customers have had the number
  1032 for much longer.
solution:
  - file: profiles.mjs
    why: Read the key that the settings file has.
    find: settings.cacheSchema
    replace: settings.cache_schema
  - file: reporter.mjs
    why: Only migrations publish the schema. The report reads it.
    find: await call("database", "publish", REPORT_LAYOUT);
    replace: Object.assign(REPORT_LAYOUT, await call("database", "schema"));
  - file: profiles.mjs
    why: Look at the outcome before extracting a value.
    find: const [digits] = reply.match(/\d+/);
    replace: |-
      if (!reply.startsWith("OK ")) throw new Error(reply);
      const digits = reply.slice(3);
