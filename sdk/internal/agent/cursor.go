package agent

import (
	"cmp"
	"encoding/json"
	"strings"
)

// cursor is the Cursor editor, which runs the handlers in Claude Code's settings and sends them its
// own events. This file follows its documentation, and has not been run against it.
type cursor struct{}

var cursorEvents = []rename{
	{"preToolUse", preToolUse},
	{"postToolUse", postToolUse},
	{"postToolUseFailure", postToolUseFailure},
	{"beforeSubmitPrompt", userPromptSubmit},
	{"stop", stop},
	{"subagentStop", subagentStop},
	{"sessionStart", "SessionStart"},
	{"sessionEnd", "SessionEnd"},
	{"preCompact", "PreCompact"},
}

var cursorMembers = []rename{{"conversation_id", "session_id"}, {"generation_id", "prompt_id"}}

// Only the shell's arguments are documented, so a file tool's are taken under either likely name.
var cursorTools = []tool{
	{rename: rename{"Shell", "Bash"}, folder: "working_directory"},
	{rename: rename{"Read", "Read"}, members: []rename{{"path", "file_path"}}},
	{rename: rename{"Write", "Write"}, members: []rename{{"path", "file_path"}, {"contents", "content"}}},
	{rename: rename{"Grep", "Grep"}},
}

func (cursor) Name() string { return "cursor" }

// CanAsk is false because Cursor does not enforce a question on preToolUse.
func (cursor) CanAsk() bool { return false }

func (cursor) sent(event object, _ func(string) string) bool { return event.has("cursor_version") }

func (cursor) Decode(payload []byte) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	event.renameValue("hook_event_name", cursorEvents)
	event.renameMembers(cursorMembers)
	if roots := event.texts("workspace_roots"); event.text("cwd") == "" && len(roots) > 0 {
		event.set("cwd", roots[0])
	}
	if event.has("loop_count") {
		event.set("stop_hook_active", string(event["loop_count"]) != "0")
	}
	if name, ok := strings.CutPrefix(event.text("tool_name"), "MCP:"); ok {
		event.set("tool_name", "mcp__cursor__"+name) // the event does not name the server
	}

	calls := callsOf(event, cursorTools)
	input := event.object("tool_input")
	if path := cmp.Or(input.text("file_path"), input.text("path")); event.text("tool_name") == "Delete" && path != "" {
		calls = []call{removal(path)}
	}
	var result *string
	if event.has("tool_output") {
		result = new(event.text("tool_output"))
	}
	return eventsFor(event, calls, result), nil
}

type cursorAnswer struct {
	Permission   string           `json:"permission,omitempty"`
	Continue     *bool            `json:"continue,omitempty"`
	UserMessage  string           `json:"user_message,omitempty"`
	AgentMessage string           `json:"agent_message,omitempty"`
	Followup     string           `json:"followup_message,omitempty"`
	Context      string           `json:"additional_context,omitempty"`
	MCPOutput    *json.RawMessage `json:"updated_mcp_tool_output,omitempty"`
}

// Encode gives each event only its own members, since Cursor holds an answer to the event's schema.
func (cursor) Encode(r Reply) Answer {
	if r.Failure != "" {
		return failure(r)
	}
	r = refusingRewrite(r) // Cursor documents other arguments only together with an approval
	var answer cursorAnswer
	switch text := joinLines(r.Refusal, r.Context); {
	case r.Event == preToolUse && r.Refusal != "":
		answer = cursorAnswer{Permission: "deny", UserMessage: r.Refusal, AgentMessage: text}
	case r.Event == userPromptSubmit && r.Refusal != "":
		answer = cursorAnswer{Continue: new(false), UserMessage: r.Refusal}
	case r.Event == stop || r.Event == subagentStop:
		answer.Followup = text
	case r.Event == postToolUse || r.Event == "SessionStart":
		answer.Context = text
	}
	if r.Output != nil && strings.HasPrefix(r.Tool, "mcp__") { // no other tool's output can be replaced
		answer.MCPOutput = new(marshal(responseText(r.Output)))
	}
	return printed(answer)
}
