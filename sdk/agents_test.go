//go:build unix

package sdk_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

// captured returns the events that the real clients sent, by names such as codex/Stop, and some
// that are written from Cursor's documentation.
func captured(t testing.TB) map[string]string {
	const cursor = `{"cursor_version":"2","conversation_id":"c","workspace_roots":["/home/dev/app"],"hook_event_name":`
	events := map[string]string{
		"cursor/shell":             cursor + `"preToolUse","tool_name":"Shell","tool_input":{"command":"ls","working_directory":"sub"}}`,
		"cursor/delete":            cursor + `"preToolUse","tool_name":"Delete","tool_input":{"file_path":"it's"}}`,
		"cursor/prompt":            cursor + `"beforeSubmitPrompt","prompt":"go"}`,
		"cursor/aborted-unmatched": cursor + `"stop","status":"aborted"}`,
		"cursor/mcp":               cursor + `"postToolUse","tool_name":"MCP:find","tool_input":"{\"q\":1}","tool_output":"{\"a\":2}"}`,
		"cursor/windows": `{"cursor_version":"3","conversation_id":"c","workspace_roots":["/c:/work"],` +
			`"hook_event_name":"preToolUse","tool_name":"Shell","tool_input":{"command":"ls"}}`,
		"cursor/stop": cursor + `"stop","loop_count":1}`,
	}
	for _, agent := range []string{"codex", "copilot", "gemini"} {
		data, err := os.ReadFile("../testdata/agents/" + agent + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var sample struct {
				Name  string
				Event json.RawMessage
			}
			if err := json.Unmarshal([]byte(line), &sample); err != nil {
				t.Fatal(err)
			}
			events[agent+"/"+sample.Name] = string(sample.Event)
		}
	}
	return events
}

// seen returns each event as a hook gets it.
func seen(t *testing.T, stdin string) (events []*sdk.Event) {
	m := newTeam(t, guard("demo", func(e *sdk.Event) sdk.Verdict {
		events = append(events, e)
		return sdk.Pass()
	}))
	var named struct {
		Session string `json:"session_id"`
	}
	if json.Unmarshal([]byte(stdin), &named) == nil && strings.Contains(stdin, ".gemini") {
		m.Env["GEMINI_SESSION_ID"] = named.Session
	}
	if got := m.answer(stdin); got != (hooktest.Answer{}) {
		t.Errorf("a pass was answered with %+v", got)
	}
	return events
}

func TestEveryCapturedEventReachesTheHook(t *testing.T) {
	for name, stdin := range captured(t) {
		events := seen(t, stdin)
		if strings.HasSuffix(name, "-unmatched") != (len(events) == 0) {
			t.Errorf("%s: got %+v", name, events)
		}
		agent, _, _ := strings.Cut(name, "/")
		if strings.HasPrefix(name, "codex/Session") { // only --agent can tell these from Claude Code's
			agent = "claude"
		}
		if len(events) > 0 && (events[0].Agent() != agent || events[0].SessionID == "") {
			t.Errorf("%s: got %+v", name, events)
		}
	}
}

func TestOtherAgentsCallsArriveInClaudesTerms(t *testing.T) {
	const several = `PreToolUse . Edit {"file_path":"./notes.txt","new_string":"three\n","old_string":"two\n"}
PreToolUse . Edit {"file_path":"./sub/x.txt","new_string":"y\n","old_string":"x\n"}
PreToolUse . Write {"content":"y\n","file_path":"./sub/y.txt"}
PreToolUse . Bash {"command":"rm -- 'new.txt'; mv -- 'sub/x.txt' 'sub/y.txt'"}`
	samples := captured(t)
	for name, want := range map[string]string{
		"codex/PreToolUse-patch-several":   several,
		"copilot/PreToolUse-patch-several": several,
		"codex/PreToolUse-patch-add":       `PreToolUse . Write {"content":"hello\n","file_path":"./new.txt"}`,
		"codex/PostToolUse-shell":          `PostToolUse . Bash {"command":"echo hi"} {"stdout":"hi\n","stderr":""}`,
		"copilot/PreToolUse-write":         `PreToolUse . Write {"content":"hello\n","file_path":"./new.txt"}`,
		"copilot/PreToolUse-edit":          `PreToolUse . Edit {"file_path":"./notes.txt","new_string":"three","old_string":"two"}`,
		"copilot/PreToolUse-grep":          `PreToolUse . Grep {"output_mode":"content","path":".","pattern":"one"}`,
		"copilot/PermissionRequest":        `PermissionRequest . Bash {"command":"echo hi"}`,
		"copilot/PostToolUse-read": `PostToolUse . Read {"file_path":"./notes.txt"} ` +
			`{"file":{"filePath":"./notes.txt","content":"one\ntwo\n"}}`,
		"gemini/BeforeTool-shell-dir":   `PreToolUse ./sub Bash {"command":"ls","dir_path":"sub"}`,
		"gemini/BeforeTool-write":       `PreToolUse . Write {"content":"hello\n","file_path":"./new.txt"}`,
		"gemini/BeforeTool-grep":        `PreToolUse . Grep {"output_mode":"content","pattern":"one"}`,
		"gemini/AfterTool-read-failed":  `PostToolUseFailure . Read {"file_path":"./missing.txt"}`,
		"gemini/AfterAgent":             `Stop .`,
		"codex/PreToolUse-image":        `PreToolUse . Read {"file_path":"./i.png"}`,
		"copilot/PreToolUse-mcp":        `PreToolUse . mcp__my_srv__say_it {"text":"a"}`,
		"copilot/PermissionRequest-mcp": `PermissionRequest . mcp__my_srv__say_it {"text":"a"}`,
		"copilot/PreToolUse-poll":       `PreToolUse . read_bash {"delay":3,"shellId":"s"}`,
		"copilot/PostToolUse-poll":      `PostToolUse . Bash {"command":"","delay":3,"shellId":"s"} {"stdout":"late","stderr":""}`,
		"copilot/SubagentStart":         `SubagentStart .`,
		"gemini/AfterTool-mcp":          `PostToolUse . mcp__my_srv__say_it {"text":"a"} [{"type":"text","text":"one\ntwo"}]`,
		"gemini/AfterTool-image":        `PostToolUse . Read {"file_path":"./i.png"} {"file":{"filePath":"./i.png","content":""}}`,
		"gemini/BeforeTool-fetch": `PreToolUse . WebFetch {"prompt":"https://a.example or https://b.example","url":"https://a.example"}
PreToolUse . WebFetch {"prompt":"https://a.example or https://b.example","url":"https://b.example"}`,
		"cursor/mcp":     `PostToolUse . mcp__cursor__find {"q":1} {"a":2}`,
		"cursor/windows": `PreToolUse C:/work PowerShell {"command":"ls"}`,
		"cursor/shell":   `PreToolUse ./sub Bash {"command":"ls","working_directory":"sub"}`,
		"cursor/delete":  `PreToolUse . Bash {"command":"rm -- 'it'\\''s'"}`,
	} {
		var lines []string
		for _, e := range seen(t, samples[name]) {
			line := fmt.Sprintf("%s %s %s %s %s", e.Name, e.Cwd, e.ToolName, e.RawToolInput(), e.ToolResponse)
			lines = append(lines, strings.TrimSpace(strings.ReplaceAll(line, "/home/dev/app", ".")))
		}
		if got := strings.Join(lines, "\n"); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
}

func TestEachAgentGetsTheAnswerThatItActsOn(t *testing.T) {
	const deny = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No.`
	const cannotAsk = `\nThis needs the user's consent`
	refuse, ask := sdk.Refuse("No."), sdk.Ask("No.")
	mask := sdk.RewriteOutput(map[string]string{"stdout": "***", "stderr": ""})
	rewrite := sdk.RewriteInput(sdk.ToolInput{FilePath: "/a", Content: "b"})
	samples := captured(t)
	for _, tt := range []struct {
		sample  string
		verdict sdk.Verdict
		want    string // the start of stdout
	}{
		{"codex/PreToolUse-shell", refuse, deny + `"}}`},
		{"codex/PreToolUse-shell", ask, deny + cannotAsk},
		{"codex/PreToolUse-shell", sdk.RewriteInput(sdk.ToolInput{Command: "a"}),
			`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow","updatedInput":{"command":"a"}}}`},
		{"codex/PreToolUse-patch-add", rewrite, strings.TrimSuffix(deny, "No.") + "A hook changed"},
		{"codex/PostToolUse-patch-add", refuse, `{"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"No."}}`},
		{"codex/PostToolUse-shell", mask, `{"decision":"block","reason":"***"}`},
		{"codex/Stop", refuse, `{"decision":"block","reason":"No."}`},
		{"copilot/PreToolUse-shell", refuse, deny + `"}}`},
		{"copilot/PreToolUse-shell", ask, strings.Replace(deny, "deny", "ask", 1)},
		{"copilot/PreToolUse-write", rewrite,
			`{"hookSpecificOutput":{"hookEventName":"PreToolUse","updatedInput":{"file_text":"b","path":"/a"}}}`},
		{"copilot/PreToolUse-patch-add", rewrite, strings.TrimSuffix(deny, "No.") + "A hook changed"},
		{"copilot/PostToolUse-shell", mask, `{"modifiedResult":{"resultType":"success","textResultForLlm":"***"}}`},
		{"copilot/PostToolUse-edit", refuse, `{"additionalContext":"No."}`},
		{"copilot/SessionStart", sdk.Tell("Note."), `{"additionalContext":"Note."}`},
		{"copilot/PermissionRequest", refuse, `{"behavior":"deny","message":"No."}`},
		{"copilot/Stop", refuse, `{"decision":"block","reason":"No."}`},
		{"gemini/BeforeTool-shell", refuse.Warn("Look."), `{"decision":"block","reason":"No.","systemMessage":"Look."}`},
		{"gemini/BeforeTool-shell", ask, `{"decision":"block","reason":"No.` + cannotAsk},
		{"gemini/BeforeTool-write", rewrite, `{"hookSpecificOutput":{"tool_input":{"content":"b","file_path":"/a"}}}`},
		{"gemini/AfterTool-shell", mask, `{"decision":"block","reason":"***"}`},
		{"gemini/AfterTool-write", refuse, `{"hookSpecificOutput":{"additionalContext":"No."}}`},
		{"gemini/AfterTool-read-failed", sdk.RewriteOutput("***"), `{"decision":"block","reason":"***"}`},
		{"gemini/AfterTool-read-failed", sdk.Tell("Note."), `{"decision":"block","reason":"File not found`},
		{"gemini/AfterAgent", sdk.Tell("Note."), `{"decision":"block","reason":"Note."}`},
		{"gemini/BeforeTool-fetch", sdk.RewriteInput(sdk.ToolInput{URL: "a", Prompt: "b"}),
			`{"hookSpecificOutput":{"tool_input":{"prompt":"b"}}}`},
		{"gemini/BeforeTool-fetch", sdk.RewriteInput(sdk.ToolInput{URL: "a", Prompt: "https://a.example or https://b.example"}),
			`{"decision":"block","reason":"A hook changed`},
		{"copilot/Stop", sdk.Tell("Note."), `{"decision":"block","reason":"Note."}`},
		{"copilot/PreToolUse-shell", refuse.Warn("Look."), `{"type":"progress","message":"Look."}` + "\n" + deny},
		{"cursor/mcp", sdk.RewriteOutput(map[string]int{"a": 3}), `{"updated_mcp_tool_output":{"a":3}}`},
		{"cursor/shell", ask, `{"permission":"deny","decision":"deny","reason":"No.` + cannotAsk},
		{"cursor/prompt", refuse, `{"continue":false,"user_message":"No."}`},
		{"cursor/stop", refuse, `{"followup_message":"No."}`},
	} {
		got := newTeam(t, guard("demo", always(tt.verdict))).answer(samples[tt.sample])
		if got.Code != 0 || !strings.HasPrefix(got.Stdout, tt.want) {
			t.Errorf("%s:\ngot  %+v\nwant %s", tt.sample, got, tt.want)
		}
	}
}

func TestAFailedLoggerBlocksNoCall(t *testing.T) {
	m := newTeam(t, sdk.Runner{Name: "log", Hook: always(sdk.Fail(errors.New("full")))})
	for sample, want := range map[string]string{
		"codex/PreToolUse-shell":   `{"systemMessage":"log: full"}`,
		"copilot/PreToolUse-shell": `{"type":"progress","message":"log: full"}`,
		"gemini/BeforeTool-shell":  `{"systemMessage":"log: full"}`,
	} {
		if got := m.answer(captured(t)[sample]); got != (hooktest.Answer{Stdout: want + "\n"}) {
			t.Errorf("%s: got %+v", sample, got)
		}
	}
}

func TestTheRunnerAppliesTheMatchersThatAnAgentDoesNot(t *testing.T) {
	samples := captured(t)
	for _, tt := range []struct {
		sample  string
		event   sdk.EventName
		matcher string
		runs    bool
	}{
		{"copilot/SessionStart", sdk.SessionStart, "startup", true},
		{"copilot/SessionStart", sdk.SessionStart, "compact", false},
		{"copilot/PostToolUseFailure", sdk.PostToolUseFailure, "Bash", false},
		{"gemini/AfterTool-read-failed", sdk.PostToolUseFailure, "Read", true},
		{"gemini/AfterTool-read-failed", sdk.PostToolUse, "Read", false},
	} {
		m := newTeam(t, sdk.Runner{
			Name: "demo", Hook: always(sdk.Warn("ran")),
			Events: []sdk.EventName{tt.event}, Tools: map[sdk.EventName][]string{tt.event: {tt.matcher}},
		})
		if got := m.answer(samples[tt.sample]); strings.Contains(got.Stdout, "ran") != tt.runs {
			t.Errorf("%+v: got %+v", tt, got)
		}
	}
}

func TestAHookSeesTheFileThatGeminiWouldTake(t *testing.T) {
	p := hooktest.New(t, "unused", nil)
	for _, name := range []string{".env", "@types/a.ts", "src/gen/api.ts", "100%.md"} {
		p.Write(name, "x")
	}
	for input, want := range map[[2]string]string{
		{"read_file", "@.env"}: ".env", {"read_file", "@/.env"}: ".env", {"read_file", "%2Eenv"}: ".env",
		{"read_file", "100%.md"}: "100%.md", {"write_file", "@types/b.ts"}: "@types/b.ts",
		{"replace", "gen/api.ts"}: "src/gen/api.ts", {"replace", "other/api.ts"}: "other/api.ts",
		{"write_file", "api.ts"}: "api.ts",
	} {
		const form = `{"hook_event_name":"BeforeTool","timestamp":"","cwd":%q,"tool_name":%q,` +
			`"tool_input":{"file_path":%q,"old_string":"x"}}`
		events := seen(t, fmt.Sprintf(form, p.Root, input[0], input[1]))
		if len(events) != 1 || events[0].ToolInput.FilePath != p.Path(want) {
			t.Errorf("%s: got %+v, want %s", input, events[0].ToolInput, want)
		}
	}
}

func TestCopilotsMCPToolsAreSplitAtTheirServer(t *testing.T) {
	p := hooktest.New(t, "unused", nil)
	p.Write(".mcp.json", `{"mcpServers": {"docs": {}, "docs-beta": {}}}`)
	for theirs, want := range map[string]string{
		"docs-find-page": "mcp__docs__find-page", "docs-beta-find-page": "mcp__docs-beta__find-page",
		"github-mcp-server-list_issues": "mcp__github-mcp-server__list_issues", "list_bash": "list_bash",
	} {
		const form = `{"hook_event_name":"PreToolUse","timestamp":"","cwd":%q,"tool_name":%q,"tool_input":{}}`
		if got := seen(t, fmt.Sprintf(form, p.Root, theirs))[0].ToolName; got != want {
			t.Errorf("%s: got %s", theirs, got)
		}
	}
}

func TestClaudesEventsAreNotMistakenForAnothers(t *testing.T) {
	for _, stdin := range []string{
		`{"hook_event_name":"MessageDisplay","turn_id":"t"}`,
		`{"hook_event_name":"PreToolUse","tool_name":"mcp__a__b","tool_input":{"timestamp":1,"cursor_version":2}}`,
		`{"hook_event_name":"Stop","transcript_path":"/t","prompt_id":"p","timestamp":"now","turn_id":"t"}`,
	} {
		if events := seen(t, stdin); len(events) != 1 || events[0].Agent() != "claude" {
			t.Errorf("%s: got %+v", stdin, events)
		}
	}
}

// Whatever else a patch holds, a guard that refuses one path refuses a patch that names it.
func FuzzEveryPathOfAPatchIsJudged(f *testing.F) {
	f.Add("*** Update File: a\n@@\n-x\n+y\n", uint8(0))
	f.Add("*** Add File: a\r\n+*** Add File: b\r\n", uint8(2))
	f.Add("", uint8(3))
	headings := []string{"*** Add File: ", "*** Update File: ", "  *** Delete File: ", "*** Update File: a\n*** Move to: "}
	hook := func(e *sdk.Event) sdk.Verdict {
		if strings.Contains(e.ToolInput.File()+e.ToolInput.Command, "/locked") {
			return sdk.Refuse("No.")
		}
		return sdk.Pass()
	}
	f.Fuzz(func(t *testing.T, before string, heading uint8) {
		patch := "*** Begin Patch\n" + before + "\n" + headings[int(heading)%len(headings)] + "/locked\r\n*** End Patch\n"
		call := hooktest.Tool("apply_patch", hooktest.Payload{"command": patch}).With("turn_id", "t")
		if v := hooktest.New(t, "demo", hook).Run(call); v.Decision != sdk.Refused {
			t.Errorf("%q got %+v", patch, v)
		}
	})
}
