package validate

import (
	"slices"
	"strings"
	"testing"
)

func agentFindings(t *testing.T, example Example) (rules []string) {
	for _, f := range findingsIn(t, example) {
		if slices.ContainsFunc(agentRules, func(r *Rule) bool { return r.Name == f.Rule }) {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

func TestWhatVoidsOrBlocksInOtherAgents(t *testing.T) {
	const claudes, command = ".claude/settings.json", `"type": "command", "command": "make"`
	script := func(line string) string { return `"type": "command", "command": "` + line + `"` }
	for _, tt := range []struct {
		file, event, matcher, handler string
		want                          *Rule
	}{
		{claudes, "Stop", "", `"type": "prompt", "prompt": "Done?"`, droppedByCopilot},
		{claudes, "TaskCompleted", "", `"type": "prompt", "prompt": "Done?"`, nil},
		{claudes, "PreToolUse", "Bash", `"type": "http", "url": "http://localhost:1"`, droppedByCopilot},
		{claudes, "PreToolUse", "Bash", `"type": "http", "url": "https://a.example"`, nil},
		{claudes, "PostToolUse", "Bash", `"type": "http", "url": "http://localhost:1"`, nil},
		{claudes, "PreToolUse", "Bash", command + `, "args": ["lint"]`, misreadByCopilot},
		{claudes, "PreToolUse", "Bash", command + `, "if": "Bash(git *)"`, misreadByCopilot},
		{claudes, "PreToolUse", "Bash", command + `, "async": true`, misreadByCopilot},
		{claudes, "PostToolUse", "Bash", command + `, "async": true`, nil},
		{claudes, "PreToolUse", "mcp__db__.*", command, misreadByCopilot},
		{claudes, "PreToolUse", "mcp__db__.*|db-.*", command, nil},
		{claudes, "PostToolUse", "Edit", script("jq -r .tool_input.file_path"), misreadByCopilot},
		{claudes, "PostToolUse", "Edit", script("jq -r '.tool_input.file_path // .tool_input.path'"), nil},
		{claudes, "PreToolUse", "Bash", script("grep -q sudo && exit 1; exit 0"), misreadByCopilot},
		{claudes, "PreToolUse", "Bash", script("grep -q sudo && exit 2; exit 0"), nil},
		{codexFile, "Stop", "", `"type": "http", "url": "https://a.example"`, droppedByCodex},
		{codexFile, "Stop", "", command + `, "timeout": 0.5`, droppedByCodex},
		{codexFile, "Stop", "", command + ",", droppedByCodex},
		{codexFile, "Stop", "", command + "]", droppedByCodex},
		{codexFile, "Stop", "", command + `, "timeout": 5, "statusMessage": "a"`, nil},
		{codexFile, "Stop", "", `"type": "prompt", "prompt": "Done?"`, misreadByCodex},
		{codexFile, "PreToolUse", "^(?!Bash)", command, misreadByCodex},
		{codexFile, "Notification", "", command, misreadByCodex},
		{codexFile, "PreModelRequest", "", command, nil},
		{codexFile, "Stop", "", `"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/a.sh"`, misreadByCodex},
		{codexFile, "Stop", "", `"type": "command", "command": "sh \"${CLAUDE_PROJECT_DIR:-.}/a.sh\""`, nil},
		{codexFile, "Stop", "", `"type": "command", "command": "CLAUDE_PROJECT_DIR=.; $CLAUDE_PROJECT_DIR/a.sh"`, nil},
		{geminiFile, "PreToolUse", "", command, misreadByGemini},
		{geminiFile, "BeforeTool", "", command + `, "timeout": 120`, misreadByGemini},
		{geminiFile, "BeforeTool", "", command + `, "timeout": 5000`, nil},
		{geminiFile, "BeforeTool", "^mcp__.*", command, misreadByGemini},
		{geminiFile, "BeforeTool", "Bash|run_shell_command|mcp_.*", command, nil},
		{geminiFile, "SessionStart", "startup|resume", command, misreadByGemini},
		{geminiFile, "BeforeModel", "", command, nil},
		{geminiFile, "AfterTool", "", `"type": "command", "command": "sh \"$GEMINI_PROJECT_DIR/a.sh\""`, misreadByGemini},
		{geminiFile, "AfterTool", "", `"type": "command", "command": "sh $GEMINI_PROJECT_DIR/a.sh"`, nil},
	} {
		group := strings.Repeat(`"matcher": "`+tt.matcher+`",`, min(len(tt.matcher), 1))
		example := agentExample(tt.file, "", tt.event, group, tt.handler)
		if got := agentFindings(t, example); tt.file == claudes && got != nil {
			t.Errorf("%+v: with no sign of Copilot, got %q", tt, got)
		}
		var want []string
		if tt.want != nil {
			want = []string{tt.want.Name}
		}
		example = append(example, ExampleFile{Path: ".github/copilot-instructions.md"})
		if got := agentFindings(t, example); !slices.Equal(got, want) {
			t.Errorf("%s %s %s {%s}: got %q, want %q", tt.file, tt.event, tt.matcher, tt.handler, got, want)
		}
	}
}

func TestCopilotsOwnFilesAreChecked(t *testing.T) {
	for text, faults := range map[string]int{
		`{"version": 1, "hooks": {}}`: 0, `{"hooks": {}}`: 0, `{"version": 2}`: 1, `{"hooks"`: 1,
	} {
		example := append(projectWith(`"model": "opus"`), ExampleFile{Path: ".github/hooks/a.json", Text: text})
		if got := agentFindings(t, example); len(got) != faults {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAMissInCopilotWarnsOnlyWhereHooksAreUsedThere(t *testing.T) {
	const command = `"type": "command", "command": "make"`
	for _, tt := range []struct {
		matcher, handler string
		withInstructions Severity
	}{
		{"Edit", `"type": "command", "command": "jq -r .tool_input.file_path"`, Info},
		{"Edit, Write", command, Info},
		{"mcp__db__.*", command, Info},
		{"Bash", command + `, "if": "Bash(git *)"`, Warning}, // there it may block every call
	} {
		for sign, want := range map[string]Severity{
			"copilot-instructions.md": tt.withInstructions, "agents/a.md": tt.withInstructions,
			"copilot/settings.json": Warning, "hooks/a.json": Warning,
		} {
			example := agentExample(".claude/settings.json", "", "PreToolUse", `"matcher": "`+tt.matcher+`",`, tt.handler,
				ExampleFile{Path: ".github/" + sign, Text: "{}"})
			var got []Severity
			for _, f := range findingsIn(t, example) {
				if f.Rule == misreadByCopilot.Name {
					got = append(got, f.Severity)
				}
			}
			if !slices.Equal(got, []Severity{want}) {
				t.Errorf("%s {%s} with %s: got %q, want %s", tt.matcher, tt.handler, sign, got, want)
			}
		}
	}
}
