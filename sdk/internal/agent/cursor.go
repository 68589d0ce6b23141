package agent

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk/internal/paths"
)

// cursor is the Cursor editor, which runs the handlers in Claude Code's settings and sends them its
// own events. This file follows its documentation, and has not been run against it.
type cursor struct{}

var cursorMembers = []agents.Rename{
	{Theirs: "conversation_id", Claudes: "session_id"},
	{Theirs: "generation_id", Claudes: "prompt_id"},
	{Theirs: "error_message", Claudes: "error"},
	{Theirs: "duration", Claudes: "duration_ms"},
	{Theirs: "subagent_type", Claudes: "agent_type"},
}

func (cursor) Name() string { return agents.Cursor.Name }

// CanAsk is false because Cursor does not enforce a question on preToolUse.
func (cursor) CanAsk() bool { return false }

func (cursor) TakesOutput(event, tool string) bool {
	return event == postToolUse && strings.HasPrefix(tool, mcpPrefix)
}

func (cursor) sent(event object, _ func(string) string) bool { return event.has("cursor_version") }

func (cursor) Decode(payload []byte, _ func(string) string) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	event.renameEvent(&agents.Cursor)
	event.renameMembers(cursorMembers)
	switch name := event.text(eventName); {
	case isStop(name) && cmp.Or(event.text("status"), "completed") != "completed": // the user ended it, or an error
		return nil, nil
	case isStop(name):
		event.set("stop_hook_active", event.has("loop_count") && string(event["loop_count"]) != "0")
	case name == sessionStart:
		event.set("source", "startup")
	}
	if roots := event.texts("workspace_roots"); event.text("cwd") == "" && len(roots) > 0 {
		event.set("cwd", cursorFolder(roots[0]))
	}

	var result *string
	if event.has("tool_output") {
		result = new(event.text("tool_output"))
	}
	if name, isMCP := strings.CutPrefix(event.text(toolName), "MCP:"); isMCP {
		event.set(toolName, mcpName("cursor", name)) // the event does not name the server
		if input := event.text(toolInput); json.Valid([]byte(input)) {
			event[toolInput] = json.RawMessage(input)
		}
		if result != nil && json.Valid([]byte(*result)) {
			event["tool_response"], result = json.RawMessage(*result), nil
		}
	}
	calls := callsOf(event, &agents.Cursor)
	input := event.object(toolInput)
	if path := cmp.Or(input.text("file_path"), input.text("path")); event.text(toolName) == "Delete" && path != "" {
		calls = []call{command(removal(path))}
	}
	for _, c := range calls {
		c.showLines()
	}
	return eventsFor(event, calls, result), nil
}

// cursorFolder returns a workspace's folder, which on Windows comes as the path of a URL: /C:/work.
func cursorFolder(root string) string {
	if onWindows := strings.TrimPrefix(root, "/"); paths.HasDrive(onWindows) {
		return onWindows
	}
	return root
}

type cursorAnswer struct {
	Permission string `json:"permission,omitempty"`
	// Decision and Reason are how earlier versions of the documentation spell a refusal.
	Decision     string           `json:"decision,omitempty"`
	Reason       string           `json:"reason,omitempty"`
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
	switch text := r.forModel(); {
	case r.Event == preToolUse && r.Refusal != "":
		answer = cursorAnswer{Permission: "deny", UserMessage: r.Refusal, AgentMessage: text, Decision: "deny", Reason: text}
	case r.Event == userPromptSubmit && r.Refusal != "":
		answer = cursorAnswer{Continue: new(false), UserMessage: r.Refusal}
	case isStop(r.Event):
		answer.Followup = text
	case isAfterTool(r.Event) || r.Event == sessionStart:
		answer.Context = text
	}
	if r.Output != nil && (cursor{}).TakesOutput(r.Event, r.Tool) {
		answer.MCPOutput = &r.Output
	}
	return printed(answer)
}
