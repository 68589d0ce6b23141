package agents

import "time"

// Gemini is Google's Gemini CLI. Its PreCompress is left out, since it comes before every call of the model.
var Gemini = Agent{
	Name: "gemini", Title: "Gemini", Version: "0.72.0",
	Folder: ".gemini", HomeVariable: "GEMINI_CLI_HOME",
	Notes:     []string{"GEMINI.md", "tmp/*/*"},
	HooksFile: "settings.json", TakesComments: true, TimeoutUnit: time.Millisecond,
	Steps: "trust the folder, and start in it rather than below it",
	Events: []Event{
		{Theirs: "SessionStart", Claudes: "SessionStart"},
		{Theirs: "BeforeAgent", Claudes: "UserPromptSubmit"},
		{Theirs: "BeforeTool", Claudes: "PreToolUse"},
		{Theirs: "AfterTool", Claudes: "PostToolUse"}, // after a failed command too
		{Theirs: "AfterTool", Claudes: "PostToolUseFailure"},
		{Theirs: "Notification", Claudes: "Notification"},
		{Theirs: "AfterAgent", Claudes: "Stop"},
		{Theirs: "SessionEnd", Claudes: "SessionEnd"},
	},
	Tools: []Tool{
		{Theirs: "run_shell_command", Claudes: "Bash", Folder: "dir_path"},
		{Theirs: "read_background_output", Claudes: "Bash", Polls: true},
		{Theirs: "read_file", Claudes: "Read"},
		{Theirs: "write_file", Claudes: "Write"},
		{Theirs: "replace", Claudes: "Edit", Members: []Rename{{"allow_multiple", "replace_all"}}},
		{Theirs: "grep_search", Claudes: "Grep", Members: []Rename{{"dir_path", "path"}, {"include_pattern", "glob"}}},
		{Theirs: "search_file_content", Claudes: "Grep", Members: []Rename{
			{"dir_path", "path"}, {"include_pattern", "glob"},
		}},
		{Theirs: "glob", Claudes: "Glob", Members: []Rename{{"dir_path", "path"}}},
		{Theirs: "list_directory", Claudes: "Glob", Members: []Rename{{"dir_path", "path"}}},
		{Theirs: "web_fetch", Claudes: "WebFetch"},
		{Theirs: "google_web_search", Claudes: "WebSearch"},
		{Theirs: "read_mcp_resource", Claudes: "ReadMcpResourceTool"},
		{Theirs: "list_mcp_resources", Claudes: "ListMcpResourcesTool", Members: []Rename{{"serverName", "server"}}},
		{Theirs: "invoke_agent", Claudes: "Agent", Members: []Rename{{"agent_name", "subagent_type"}}},
		{Theirs: "activate_skill", Claudes: "Skill", Members: []Rename{{"name", "skill"}}},
	},
}
