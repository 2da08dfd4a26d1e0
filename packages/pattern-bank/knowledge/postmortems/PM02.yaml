id: PM02
title: Midnight Migration
duration: 2 hours
impact: A full outage, and 30 minutes of data lost
patterns: [P02, P08]
summary: >-
  During a move to a new database, the workers fell back to the old one's address while the API wrote to the new one.
  The copy job, still running, then overwrote new rows with old ones, and the service had to be stopped.
timeline:
  - {
      at: "00:00",
      event: The new address is put in the secret store and the old entry removed. The API restarts and uses the new database.,
    }
  - {
      at: "00:02",
      event: "The workers restart. They look the address up under another key, find nothing, and use the one in their image.",
    }
  - {
      at: "00:05",
      event: "The workers touch rows in the old database. The copy job sees them as changed, and writes them over the new ones.",
    }
  - { at: "00:20", event: Customers report that their edits vanish. }
  - { at: "00:30", event: All traffic is stopped to prevent more damage. }
  - { at: "01:10", event: Listing the old database's connections reveals the workers. }
  - {
      at: "02:30",
      event: "The copy job is off, the workers are repointed and the midnight snapshot is restored. Traffic resumes.",
    }
false_leads:
  - Replica lag, since edits seemed to go back in time. Reads from the primary showed the same old values.
  - The schema change that shipped with the move. Rolling it back cost 25 minutes and changed nothing.
root_cause: >-
  A missing key let the workers fall back to a built-in address (P08). That kept the copy job busy, so the new
  database had two writers with different ideas of each row (P02).
blast_radius: >-
  Nobody could use the service from 00:30 to 02:30. Writes from 00:00 to 00:30 could not be told from overwritten
  ones, and were lost in the restore. Payments were reconciled from the processor's records.
fix: Stop the copy job, give the workers the right key, and restore the snapshot.
systemic_mitigation:
  - Addresses of data stores have no defaults. A service without one refuses to start.
  - A cutover first makes the old store read-only, so that a stray writer fails at once.
  - Copy jobs compare row versions, and never replace a newer row.
  - The rehearsal includes every client, taken from the database's own list of connections.
