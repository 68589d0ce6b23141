package agent

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/rba/rba/internal/agents"
)

// copilot is GitHub's Copilot CLI. It runs the handlers in Claude Code's settings and sends them
// Claude Code's names for events and tools, but its own for the tools' arguments.
type copilot struct{}

// A PermissionRequest and a SubagentStart arrive under Copilot's own names.
var (
	copilotMembers = []agents.Rename{
		{Theirs: "hookName", Claudes: eventName},
		{Theirs: "sessionId", Claudes: "session_id"},
		{Theirs: "transcriptPath", Claudes: "transcript_path"},
		{Theirs: "toolName", Claudes: toolName},
		{Theirs: "toolInput", Claudes: toolInput},
	}
	copilotToolNames = []agents.Rename{
		{Theirs: "bash", Claudes: "Bash"},
		{Theirs: "powershell", Claudes: "Bash"},
		{Theirs: "edit", Claudes: "Edit"},
		{Theirs: "web_fetch", Claudes: "WebFetch"},
	}
)

func (copilot) Name() string { return agents.Copilot.Name }

func (copilot) CanAsk() bool { return true }

func (copilot) TakesOutput(event, _ string) bool { return event == postToolUse }

// COPILOT_CLI alone is no proof, since a Claude Code that Copilot started inherits it.
func (copilot) sent(event object, getenv func(string) string) bool {
	if !event.has("timestamp") {
		return false
	}
	return getenv("COPILOT_CLI") != "" || !event.has("transcript_path") || event.has("stop_reason")
}

func (copilot) Decode(payload []byte, getenv func(string) string) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	event.renameMembers(copilotMembers)
	event.renameEvent(&agents.Copilot)
	event.renameValue("source", []agents.Rename{{Theirs: "new", Claudes: "startup"}})
	switch name := event.text(eventName); {
	case name == "" && event.has("agentName"):
		event.set(eventName, "SubagentStart")
	case name == stop && event.has("parent_agent_id"): // a SubagentStop follows
		return nil, nil
	}
	if event.has(toolName) {
		event.renameValue(toolName, copilotToolNames)
		event.set(toolName, copilotTool(event, getenv))
	}

	var result *string
	if event.has("tool_result") {
		result = new(event.object("tool_result").text("text_result_for_llm"))
	}
	calls := callsOf(event, &agents.Copilot)
	if patch, ok := patchOf(event); ok {
		calls, err = patchCalls(patch, isAfterTool(event.text(eventName)))
	}
	return eventsFor(event, calls, result), err
}

// copilotTool returns the name of an event's tool, where the event does not have it as Claude Code would.
func copilotTool(event object, getenv func(string) string) string {
	name := event.text(toolName)
	// Some models get one tool for all work on files, which is reported as Edit.
	switch action := event.object(toolInput).text("command"); {
	case name == "Edit" && action == "view":
		return "Read"
	case name == "Edit" && action == "create":
		return "Write"
	}
	if server, tool, ok := strings.Cut(name, "/"); ok {
		return mcpName(server, tool)
	}
	last := strings.LastIndexByte(name, '-') // only an MCP tool, SERVER-TOOL, has a dash
	if last < 0 {
		return name
	}
	server := name[:last]
	if strings.Contains(server, "-") {
		server = cmp.Or(copilotServer(name, event.text("cwd"), getenv), server)
	}
	return mcpName(server, name[len(server)+1:])
}

// copilotServer returns the MCP server that a tool's name starts with, since either part may have dashes.
func copilotServer(tool, cwd string, getenv func(string) string) (longest string) {
	project := cmp.Or(getenv("COPILOT_PROJECT_DIR"), cwd)
	user := agents.Copilot.UserFolder(cmp.Or(getenv("HOME"), getenv("USERPROFILE")), getenv)
	for _, file := range [...][2]string{{project, ".mcp.json"}, {project, ".github/mcp.json"}, {user, "mcp-config.json"}} {
		var config object
		data, _ := os.ReadFile(filepath.Join(file[:]...)) // most are missing
		_ = json.Unmarshal(data, &config)
		for server := range config.object("mcpServers") {
			if strings.HasPrefix(tool, server+"-") && len(server) > len(longest) {
				longest = server
			}
		}
	}
	return longest
}

type copilotAnswer struct {
	claudeAnswer
	*denial
	Context string         `json:"additionalContext,omitempty"`
	Result  *copilotResult `json:"modifiedResult,omitempty"`
}

type copilotResult struct {
	Type string `json:"resultType"`
	Text string `json:"textResultForLlm"`
}

// A copilotProgress is a line for the user, who is never shown a systemMessage.
type copilotProgress struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// Encode always exits 0: any other status denies a call, and the reason is lost.
func (copilot) Encode(r Reply) Answer {
	r = withTheirInput(r, &agents.Copilot)
	var answer copilotAnswer
	forEvent := eventAnswer{Event: r.Event}
	switch text := r.forModel(); {
	case r.Question != "":
		forEvent.PermissionDecision, forEvent.PermissionReason = "ask", r.Question
		answer.Context, forEvent.Input = text, r.Input
	case isStop(r.Event) && text != "": // text for the model needs another turn
		answer.Decision, answer.Reason = "block", text
	case r.Refusal == "" || isAfterTool(r.Event): // a block would hide the result
		answer.Context, forEvent.Input = text, r.Input
	case r.Event == preToolUse:
		forEvent.PermissionDecision, forEvent.PermissionReason = "deny", text
	case r.Event == permissionRequest:
		answer.denial = &denial{Behavior: "deny", Message: text}
	default:
		answer.Decision, answer.Reason = "block", text
	}
	if r.Output != nil {
		answer.Result = &copilotResult{Type: "success", Text: responseText(r.Output)}
	}
	answer.ForEvent = forEvent.unlessEmpty()
	output := printed(answer)
	if forUser := joinLines(r.Failure, r.Warning); forUser != "" {
		output.Stdout = printed(copilotProgress{Type: "progress", Message: forUser}).Stdout + output.Stdout
	}
	return output
}
