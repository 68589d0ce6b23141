package agents

import "time"

// CodexPatch is the tool with which Codex writes, edits, moves and deletes files.
const CodexPatch = "apply_patch"

// Codex is OpenAI's Codex CLI. It has no tool that reads a file, and its web search raises no event.
var Codex = Agent{
	Name: "codex", Title: "Codex", Version: "0.177.4",
	Folder: ".codex", FolderVariable: "CODEX_HOME",
	Notes:     []string{"memories", "generated_images"},
	HooksFile: "hooks.json", TimeoutUnit: time.Second, Reviews: true, SharesWorktrees: true,
	Steps: "trust the folder, and approve the hooks with /hooks",
	Events: []Event{
		{Theirs: "SessionStart", Claudes: "SessionStart"},
		{Theirs: "UserPromptSubmit", Claudes: "UserPromptSubmit"},
		{Theirs: "PreToolUse", Claudes: "PreToolUse"},
		{Theirs: "PermissionRequest", Claudes: "PermissionRequest"},
		{Theirs: "PostToolUse", Claudes: "PostToolUse"}, // after a failed command too
		{Theirs: "SubagentStart", Claudes: "SubagentStart"},
		{Theirs: "SubagentStop", Claudes: "SubagentStop"},
		{Theirs: "PreCompact", Claudes: "PreCompact"},
		{Theirs: "PostCompact", Claudes: "PostCompact"},
		{Theirs: "Stop", Claudes: "Stop"},
		{Theirs: "Interrupt", Claudes: "Interrupt", Limit: 3 * time.Second},
		{Theirs: "SessionEnd", Claudes: "SessionEnd", Limit: 3 * time.Second},
	},
	Tools: []Tool{
		{Theirs: "Bash", Claudes: "Bash"},
		{Theirs: CodexPatch, Claudes: "Edit"},
		{Theirs: CodexPatch, Claudes: "Write"},
		{Theirs: "view_image", Claudes: "Read", Members: []Rename{{"path", "file_path"}}},
		{Theirs: "read_mcp_resource", Claudes: "ReadMcpResourceTool"},
		{Theirs: "list_mcp_resources", Claudes: "ListMcpResourcesTool"},
		{Theirs: "spawn_agent", Claudes: "Agent", Members: []Rename{{"message", "prompt"}, {"agent_type", "subagent_type"}}},
	},
}
