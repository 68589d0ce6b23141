package agents

// Copilot is GitHub's Copilot CLI. It runs the handlers in a project's .claude settings, but not in the user's.
// Its events give most tools Claude Code's names, and their arguments its own.
var Copilot = Agent{
	Name: "copilot", Title: "Copilot", Version: "1.0.102",
	Folder: ".copilot", FolderVariable: "COPILOT_HOME",
	Notes: []string{"session-state/*/*"},
	Steps: "trust the folder",
	Events: []Event{
		{Theirs: "SessionStart", Claudes: "SessionStart"},
		{Theirs: "UserPromptSubmit", Claudes: "UserPromptSubmit"},
		{Theirs: "PreToolUse", Claudes: "PreToolUse"},
		{Theirs: "permissionRequest", Claudes: "PermissionRequest"},
		{Theirs: "PostToolUse", Claudes: "PostToolUse"}, // after a failed command too
		{Theirs: "PostToolUseFailure", Claudes: "PostToolUseFailure"},
		{Theirs: "SubagentStart", Claudes: "SubagentStart"},
		{Theirs: "SubagentStop", Claudes: "SubagentStop"},
		{Theirs: "PreCompact", Claudes: "PreCompact"},
		{Theirs: "Notification", Claudes: "Notification"},
		{Theirs: "Stop", Claudes: "Stop"},
		{Theirs: "SessionEnd", Claudes: "SessionEnd"},
	},
	Tools: []Tool{
		{Theirs: "Bash", Claudes: "Bash"},
		{Theirs: "read_bash", Claudes: "Bash", Polls: true},
		{Theirs: "read_powershell", Claudes: "Bash", Polls: true},
		{Theirs: "Read", Claudes: "Read", Members: []Rename{{"path", "file_path"}}},
		{Theirs: "Write", Claudes: "Write", Members: []Rename{{"path", "file_path"}, {"file_text", "content"}}},
		{Theirs: "Edit", Claudes: "Edit", Members: []Rename{
			{"path", "file_path"}, {"old_str", "old_string"}, {"new_str", "new_string"},
		}},
		{Theirs: "Grep", Claudes: "Grep", Each: Rename{"paths", "path"}},
		{Theirs: "Glob", Claudes: "Glob", Each: Rename{"paths", "path"}},
		{Theirs: "WebFetch", Claudes: "WebFetch"},
		{Theirs: "WebSearch", Claudes: "WebSearch"},
		{Theirs: "Agent", Claudes: "Agent", Members: []Rename{{"agent_type", "subagent_type"}}},
		{Theirs: "skill", Claudes: "Skill"},
	},
}
