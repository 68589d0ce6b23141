cases:
  - name: sends Claude back while the check fails
    event: Stop
    options: {commands: [{files: ["src/**"], run: "! grep -rn broken src"}]}
    before:
      - {event: SessionStart, payload: {source: startup}}
      - {event: SessionStart, payload: {source: compact}, files: {src/app.txt: "broken\n"}}
    expect: refused
    contains: "src/app.txt:1:broken"

  - name: runs nothing when no file has changed
    event: Stop
    files: {src/app.txt: "broken\n"}
    options: {commands: [{files: ["src/**"], run: "! grep -rn broken src"}]}
    before: [{event: SessionStart, payload: {source: startup}}]
    expect: passes
