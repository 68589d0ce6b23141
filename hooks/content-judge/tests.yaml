# None of these reaches a network. The Go tests cover each verdict, against a stand-in for the API.
cases:
  - name: is off without an API key
    tool: Write
    input: {file_path: src/content/blog/tips.md}
    files: {src/content/blog/tips.md: "Ten tips for better code.\n"}
    expect: passes

  - name: sends nothing for a file that it does not cover
    tool: Edit
    input: {file_path: README.md}
    files: {README.md: "Ten tips for better code.\n"}
    env: {ANTHROPIC_API_KEY: made-up, ANTHROPIC_BASE_URL: "nowhere:"}
    expect: passes
