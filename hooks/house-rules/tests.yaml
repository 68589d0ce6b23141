cases:
  - name: refuses a command that a rule names, and says what to do
    input: {command: cd web && npm i left-pad}
    options: &rules
      rules:
        - {name: use-pnpm, run: [npm install], say: Use pnpm.}
        - {name: generated, change: ["**/*.gen.ts"], say: Run pnpm codegen.}
        - {name: exports, read: ["exports/**"], verdict: ask, say: These hold customers' data.}
        - {name: protected, push: [main], say: Open a pull request.}
    expect: refused
    contains: Use pnpm.

  - name: leaves a mention alone
    input: {command: git commit -m "Drop npm install"}
    options: *rules
    expect: passes

  - name: refuses a change by any tool
    input: {command: sed -i s/a/b/ src/api.gen.ts}
    files: {src/api.gen.ts: "a\n"}
    options: *rules
    expect: refused
    contains: Run pnpm codegen.

  - name: asks about a read
    tool: Read
    input: {file_path: exports/users.csv}
    options: *rules
    expect: asks

  - name: refuses a push to main under another name
    input: {command: "git push origin HEAD:main"}
    git: true
    options: *rules
    expect: refused
    contains: Open a pull request.

  - name: lets a feature branch be pushed
    input: {command: git push origin feature}
    git: true
    options: *rules
    expect: passes

  - name: refuses a change by PowerShell
    tool: PowerShell
    input: {command: '"x" | Out-File .\src\api.gen.ts'}
    options: *rules
    expect: refused
    contains: Run pnpm codegen.
