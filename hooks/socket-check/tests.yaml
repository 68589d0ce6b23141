# These cases use no network: "offline" is an address that cannot be opened.
# The Go tests cover the services' answers, against stand-ins.
cases:
  - name: passes a command that installs nothing
    tool: Bash
    input: {command: npm ci && npm test}
    expect: passes

  - name: passes a mere mention
    tool: Bash
    input: {command: 'git commit -m "docs: drop pip install requests"'}
    expect: passes

  - name: passes a program that is already installed
    tool: Bash
    files: {node_modules/.bin/tsc: ""}
    env: {RBA_NPM_URL: offline}
    input: {command: npx tsc --noEmit}
    expect: passes

  - name: holds a new package, and never calls it clean when it could not be checked
    tool: Bash
    env: {RBA_NPM_URL: offline}
    options: {clean: pass}
    input: {command: cd web && pnpm add is-odd}
    expect: asks
    contains: [is-odd, not checked]
    lacks: [no findings]

  - name: skips a package from a private registry
    tool: Bash
    files: {.npmrc: "@acme:registry=https://npm.acme.example/"}
    env: {RBA_NPM_URL: offline}
    input: {command: npm install @acme/ui}
    expect: asks
    contains: [skipped, npm.acme.example]

  - name: holds a package that it cannot name
    tool: Bash
    input: {command: pip install $(cat wanted.txt)}
    expect: asks
    contains: [only running the command would tell]

  - name: holds a name that the same line writes into a requirements file
    tool: Bash
    env: {RBA_PYPI_URL: offline}
    input: {command: echo rich >> requirements.txt && pip install -r requirements.txt}
    expect: asks
    contains: [rich, requirements.txt]

  - name: passes an install of what the lockfile has
    tool: Bash
    files:
      package.json: '{"dependencies": {"is-odd": "^3.0.0"}}'
      package-lock.json: '{"packages": {"node_modules/is-odd": {"version": "3.0.1"}}}'
    env: {RBA_NPM_URL: offline}
    input: {command: npm install}
    expect: passes

  - name: holds the package of a new MCP server
    tool: Write
    env: {RBA_NPM_URL: offline}
    input: {file_path: .mcp.json, content: '{"mcpServers": {"docs": {"command": "npx", "args": ["-y", "docs-server"]}}}'}
    expect: asks
    contains: [docs-server]

  - name: holds a new package in PowerShell
    tool: PowerShell
    env: {RBA_NPM_URL: offline}
    input: {command: "Set-Location web; 'is-odd' | ForEach-Object { npm.cmd install $_ }"}
    expect: asks
    contains: [is-odd, not checked]
