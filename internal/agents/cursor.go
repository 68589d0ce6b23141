package agents

// Cursor is the Cursor editor, which runs the handlers in Claude Code's settings and sends them its own events.
// This follows its documentation, and has not been run against it.
var Cursor = Agent{
	Name: "cursor", Title: "Cursor",
	Folder: ".cursor",
	Notes:  []string{"plans"},
	Steps:  "trust the workspace, and leave its setting for third-party configs on",
	Events: []Event{
		{Theirs: "sessionStart", Claudes: "SessionStart"},
		{Theirs: "beforeSubmitPrompt", Claudes: "UserPromptSubmit"},
		{Theirs: "preToolUse", Claudes: "PreToolUse"},
		{Theirs: "postToolUse", Claudes: "PostToolUse"},
		{Theirs: "postToolUseFailure", Claudes: "PostToolUseFailure"},
		{Theirs: "subagentStop", Claudes: "SubagentStop"},
		{Theirs: "preCompact", Claudes: "PreCompact"},
		{Theirs: "stop", Claudes: "Stop"},
		{Theirs: "sessionEnd", Claudes: "SessionEnd"},
	},
	// Only the shell's arguments are documented, so a file tool's are taken under either likely name.
	Tools: []Tool{
		{Theirs: "Shell", Claudes: "Bash", Folder: "working_directory"},
		{Theirs: "Read", Claudes: "Read", Members: []Rename{{"path", "file_path"}}},
		{Theirs: "Write", Claudes: "Write", Members: []Rename{{"path", "file_path"}, {"contents", "content"}}},
		{Theirs: "Grep", Claudes: "Grep", Members: []Rename{{"file_path", "path"}}},
		{Theirs: "Task", Claudes: "Agent"},
	},
}
