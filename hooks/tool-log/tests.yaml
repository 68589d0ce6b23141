cases:
  - name: records a command before it runs, in case it is refused
    event: PreToolUse
    tool: Bash
    input: {command: git push --force}
    expect: passes
    writes: {.claude/logs/tools.jsonl: '"unfinished":true,"command":"git push --force"'}

  - name: completes that line with the result
    event: PostToolUse
    tool: Bash
    input: {command: npm test}
    payload: {duration_ms: 1200}
    before: [{event: PreToolUse, tool: Bash, input: {command: npm test}}]
    expect: passes
    writes: {.claude/logs/tools.jsonl: '"duration_ms":1200,"is_error":false,"command":"npm test"'}

  - name: records a failure
    event: PostToolUseFailure
    tool: Read
    input: {file_path: missing.txt}
    expect: passes
    writes: {.claude/logs/tools.jsonl: '"is_error":true'}

  - name: records an MCP call, and keeps the log out of git
    event: PostToolUse
    tool: mcp__notes__add
    input: {text: hello}
    expect: passes
    writes: {.claude/logs/tools.jsonl: mcp__notes__add, .claude/logs/.gitignore: /tools.jsonl}
