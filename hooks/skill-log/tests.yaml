cases:
  - name: leaves a stub when Claude picks a skill
    event: PostToolUse
    tool: Skill
    input: {skill: deploy, args: staging}
    expect: context
    contains: receipts-drafts/deploy.md
    writes: {receipts-drafts/deploy.md: "[PENDING]"}

  - name: leaves a stub when the user types one
    event: UserPromptExpansion
    payload: {command_name: "kit:review", command_args: main}
    expect: context
    writes: {receipts-drafts/kit-review.md: "Started by the user: `/kit:review main`"}

  - name: keeps an odd name inside the folder
    event: PostToolUse
    tool: Skill
    input: {skill: ../../notes}
    options: {remind: false}
    expect: passes
    writes: {receipts-drafts/notes.md: "[PENDING]"}
