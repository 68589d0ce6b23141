package agent

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// gemini is Google's Gemini CLI, which has names of its own for events and tools.
type gemini struct{}

var geminiEvents = []rename{
	{"BeforeTool", preToolUse},
	{"AfterTool", postToolUse},
	{"BeforeAgent", userPromptSubmit},
	{"AfterAgent", stop},
	{"PreCompress", "PreCompact"},
}

var geminiTools = []tool{
	{rename: rename{"run_shell_command", "Bash"}, folder: "dir_path"},
	{rename: rename{"read_file", "Read"}},
	{rename: rename{"read_many_files", "Read"}, each: rename{"include", "file_path"}},
	{rename: rename{"write_file", "Write"}},
	{rename: rename{"replace", "Edit"}, members: []rename{{"allow_multiple", "replace_all"}}},
	{rename: rename{"grep_search", "Grep"}, members: []rename{{"dir_path", "path"}, {"include_pattern", "glob"}}},
	{rename: rename{"glob", "Glob"}, members: []rename{{"dir_path", "path"}}},
	{rename: rename{"web_fetch", "WebFetch"}},
	{rename: rename{"google_web_search", "WebSearch"}},
}

func (gemini) Name() string { return "gemini" }

// CanAsk is false because a headless Gemini waits for ever for the answer, and an event does not
// say whether anyone is there.
func (gemini) CanAsk() bool { return false }

func (gemini) sent(event object, getenv func(string) string) bool {
	name := event.text("hook_event_name")
	if slices.ContainsFunc(geminiEvents, func(r rename) bool { return r.theirs == name }) {
		return true
	}
	session := getenv("GEMINI_SESSION_ID")
	return session != "" && session == event.text("session_id")
}

func (gemini) Decode(payload []byte) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	event.renameValue("hook_event_name", geminiEvents)
	event.move("prompt_response", "last_assistant_message")
	if name := event.text("tool_name"); strings.HasPrefix(name, "mcp_") {
		event.set("tool_name", geminiMCPName(name, event.object("mcp_context")))
	}

	var result *string
	if response := event.object("tool_response"); response.has("error") {
		event.set("hook_event_name", postToolUseFailure)
		event.set("error", response.object("error").text("message"))
		delete(event, "tool_response")
	} else if response.has("llmContent") { // text, or the parts of an MCP tool's result
		result = new(cmp.Or(response.text("llmContent"), string(response["llmContent"])))
	}
	calls := callsOf(event, geminiTools)
	for _, c := range calls {
		if c.tool == "Grep" { // it shows the lines, which Claude Code's does only when told to
			c.input.set("output_mode", "content")
		}
	}
	return eventsFor(event, calls, result), nil
}

// geminiMCPName turns mcp_SERVER_TOOL into mcp__SERVER__TOOL.
func geminiMCPName(name string, context object) string {
	server, tool, _ := strings.Cut(strings.TrimPrefix(name, "mcp_"), "_")
	return "mcp__" + cmp.Or(context.text("server_name"), server) + "__" + cmp.Or(context.text("tool_name"), tool)
}

type geminiAnswer struct {
	Decision      string             `json:"decision,omitempty"`
	Reason        string             `json:"reason,omitempty"`
	SystemMessage string             `json:"systemMessage,omitempty"`
	ForEvent      *geminiEventAnswer `json:"hookSpecificOutput,omitempty"`
}

type geminiEventAnswer struct {
	Context string          `json:"additionalContext,omitempty"`
	Input   json.RawMessage `json:"tool_input,omitempty"`
}

// Encode answers in JSON alone, since Gemini ignores the exit status once anything is printed.
func (gemini) Encode(r Reply) Answer {
	if r.Failure != "" {
		return failure(r)
	}
	r = withTheirInput(r, geminiTools)
	answer := geminiAnswer{SystemMessage: r.Warning}
	if reason := blockReason(r); reason != "" {
		answer.Decision, answer.Reason = "block", reason
	} else if r.Context != "" || r.Input != nil {
		answer.ForEvent = &geminiEventAnswer{Context: r.Context, Input: r.Input}
	}
	return printed(answer)
}
