cases:
  - name: refuses a write in the home folder
    tool: Write
    input: {file_path: "{home}/notes.txt", content: hello}
    expect: refused
    contains: "Refusing to write outside the project directory"

  - name: refuses a redirect that leaves the project
    tool: Bash
    input: {command: "cd ~ && echo 'alias g=git' >> .bashrc"}
    expect: refused
    contains: .bashrc

  - name: passes a write in the project
    tool: Write
    input: {file_path: src/new.txt, content: hello}
    expect: passes

  - name: passes a copy into the project
    tool: Bash
    input: {command: cp ~/notes.txt docs/ 2>/dev/null}
    expect: passes

  - name: passes an allowed folder
    tool: Write
    input: {file_path: "{home}/notes/today.md", content: hello}
    options: {allow: [~/notes]}
    expect: passes

  - name: asks when told to
    tool: Write
    input: {file_path: "{home}/notes.txt", content: hello}
    options: {ask: true}
    expect: asks

  - name: refuses a write outside the project in PowerShell
    tool: PowerShell
    input: {command: 'Set-Content C:\Windows\rba-test.txt x'}
    expect: refused
