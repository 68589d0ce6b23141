cases:
  - name: gives Claude the linter's complaint
    tool: Write
    input: {file_path: app.py, content: "print(1)\n"}
    files: {app.py: "print(1)\n", lint.sh: "grep -Hn print \"$1\" && exit 1\nexit 0\n"}
    options: {commands: [{files: ["**/*.py"], run: sh lint.sh}]}
    expect: refused
    contains: "app.py:1:print(1)"

  - name: says nothing about a sound file
    tool: Write
    input: {file_path: app.py, content: "x = 1\n"}
    files: {app.py: "x = 1\n", lint.sh: "grep -Hn print \"$1\" && exit 1\nexit 0\n"}
    options: {commands: [{files: ["**/*.py"], run: sh lint.sh}]}
    expect: passes

  - name: leaves other files alone
    tool: Write
    input: {file_path: notes.md, content: "print\n"}
    files: {notes.md: "print\n"}
    options: {commands: [{files: ["**/*.py"], run: "false"}]}
    expect: passes

  - name: tells the user of a missing program, and blocks nothing
    tool: Write
    input: {file_path: app.py, content: "x = 1\n"}
    files: {app.py: "x = 1\n"}
    options: {commands: [{files: ["**/*.py"], run: no-such-linter}]}
    expect: warning
    contains: no-such-linter
