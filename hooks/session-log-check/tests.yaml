cases:
  - name: warns when nothing was added
    event: Stop
    files: {context-log.md: "## 2026-03-04: Move billing to the queue\n"}
    before: [{event: SessionStart, payload: {source: startup}}]
    expect: warning
    contains: Nothing was added to context-log.md

  - name: does not say so twice
    event: Stop
    files: {context-log.md: "## 2026-03-04: Move billing to the queue\n"}
    before: [{event: SessionStart, payload: {source: startup}}, {event: Stop}]
    expect: passes

  - name: waits until the repository has changed
    event: Stop
    git: true
    files: {context-log.md: "## 2026-03-04: Move billing to the queue\n"}
    before: [{event: SessionStart, payload: {source: startup}}]
    expect: passes

  - name: notes the starting size in silence
    event: SessionStart
    payload: {source: startup}
    files: {context-log.md: "# Context log\n"}
    expect: passes
    writes: {.claude/logs/session-log-check.json: '"log_size":14'}

  - name: says nothing with no log
    event: Stop
    before: [{event: SessionStart, payload: {source: startup}}]
    expect: passes
