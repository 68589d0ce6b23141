cases:
  - name: gives the state of git and the log
    payload: {source: startup}
    git: true
    files:
      context-log.md: |
        ## 2026-03-02: Add the importer
        - It streams, so memory stays flat.

        ## 2026-03-04: Move billing to the queue
        - Blocker: staging has no queue credentials.
    expect: context
    contains: ["Uncommitted files: 0", Move billing to the queue, staging has no queue credentials]
    lacks: memory stays flat

  - name: leaves out a blocker that was resolved
    payload: {source: compact}
    files:
      context-log.md: |
        ### March 5, 2026: Ship billing
        - Resolved: staging has no queue credentials.

        ### March 4, 2026: Move billing to the queue
        - Blocker: staging has no queue credentials.
    expect: context
    contains: Ship billing
    lacks: credentials

  - name: reads the log that the options name
    payload: {source: resume}
    options: {log: docs/journal.md}
    files: {docs/journal.md: "## 2026-03-04: Move billing to the queue\n"}
    expect: context
    contains: docs/journal.md

  - name: says nothing with no git and no log
    payload: {source: startup}
    expect: passes
