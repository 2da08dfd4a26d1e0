- id: L1
  scope: Single file
  time_budget: 5 to 30 minutes
  example: An off-by-one, a wrong variable, a missing null check
  approach: Check the patterns, write a failing test and fix it. One hypothesis is often enough.
- id: L2
  scope: Several files in one service
  time_budget: 30 minutes to 2 hours
  example: A controller returns wrong data because of a fault in the layer below
  approach: Rank two or three causes, and halve the call chain until the value first goes wrong.
- id: L3
  scope: Several services
  time_budget: 2 to 8 hours
  example: One service writes correctly and another reads a stale cache
  approach: Follow one request by its id, and compare what each side sent and received at every boundary.
- id: L4
  scope: Distributed, or dependent on timing
  time_budget: 4 hours to 2 days
  example: An invalidation race, a retry storm, a read that overtakes its write
  approach: Build one timeline from all the logs, force the bad order with injected delays, and expect two patterns.
