cases:
  - name: reports every fault with its line
    tool: Write
    input: {file_path: src/content/blog/queues.md}
    files:
      src/content/blog/queues.md: |
        ---
        title: Moving billing to a queue
        pubDate: 2026-02-30
        ---
    expect: refused
    contains: ['queues.md:1: the required field "description" is missing', 'queues.md:3: "pubDate" is "2026-02-30"']

  - name: reports missing frontmatter
    tool: Edit
    input: {file_path: src/content/skills/deploy.mdx}
    files: {src/content/skills/deploy.mdx: "# Deploy\n"}
    expect: refused
    contains: the frontmatter is missing

  - name: reports a value that is not allowed
    tool: Write
    input: {file_path: docs/setup.md}
    options: {files: ["docs/**/*.md"], required: {"docs/**": [status]}, allowed: {status: [draft, live]}}
    files: {docs/setup.md: "---\nstatus: done\n---\n"}
    expect: refused
    contains: choose from draft, live
    lacks: title

  - name: passes a sound page
    tool: Write
    input: {file_path: src/content/blog/queues.md}
    files:
      src/content/blog/queues.md: |
        ---
        title: Moving billing to a queue
        description: What broke, and what it saved.
        pubDate: 2026-03-04
        ---
    expect: passes

  - name: leaves other files alone
    tool: Write
    input: {file_path: README.md}
    files: {README.md: "# No frontmatter here\n"}
    expect: passes
