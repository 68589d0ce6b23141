# {repeat:TEXT:N} assembles a made-up token, so that this file holds none.
cases:
  - name: refuses a command that holds a token
    tool: Bash
    input: {command: "GH_TOKEN=ghp_{repeat:x7Kq:9} gh pr list"}
    expect: refused
    contains: [github-token, environment variable]
    lacks: [x7Kq]

  - name: passes a command that refers to a token
    tool: Bash
    input: {command: 'curl -H "Authorization: Bearer $GH_TOKEN" https://api.example.com'}
    expect: passes

  - name: scrubs a web search
    tool: WebSearch
    input: {query: "why is ghp_{repeat:x7Kq:9} rejected"}
    expect: rewritten
    contains: ["masked:github-token"]
    lacks: [x7Kq]

  - name: asks before an MCP call sends a token
    tool: mcp__vault__store
    input: {value: "ghp_{repeat:x7Kq:9}"}
    expect: asks
    lacks: [x7Kq]

  - name: refuses a token in a file that git would track
    tool: Write
    git: true
    files: {.gitignore: ".env\n"}
    input: {file_path: config.js, content: "const token = 'ghp_{repeat:x7Kq:9}'"}
    expect: refused
    contains: [config.js, git would track]

  - name: passes a token in an ignored file
    tool: Write
    git: true
    files: {.gitignore: ".env\n"}
    input: {file_path: .env, content: "GH_TOKEN=ghp_{repeat:x7Kq:9}"}
    expect: passes

  - name: refuses to write a mask back
    tool: Write
    files: {.env: "GH_TOKEN=ghp_{repeat:x7Kq:9}"}
    input: {file_path: .env, content: "GH_TOKEN=[masked:github-token]\nDEBUG=1"}
    expect: refused
    contains: [Use Edit]

  - name: asks before .env is printed
    tool: Bash
    input: {command: cd api && cat .env}
    expect: asks
    contains: [api/.env]

  - name: passes .env.example
    tool: Read
    input: {file_path: .env.example}
    expect: passes

  - name: masks a token in a command's output
    event: PostToolUse
    tool: Bash
    input: {command: gh auth token}
    response: {stdout: "ghp_{repeat:x7Kq:9}", stderr: "", interrupted: false}
    expect: rewritten
    contains: ["masked:github-token"]
    lacks: [x7Kq]

  - name: asks before PowerShell prints a file of secrets
    tool: PowerShell
    input: {command: Get-Content .env | Select-String DB}
    expect: asks
    contains: .env
