package agent

// copilot is GitHub's Copilot CLI. It runs the handlers in Claude Code's settings and sends them
// Claude Code's names for events and tools, but its own for the tools' arguments.
type copilot struct{}

var copilotTools = []tool{
	{rename: rename{"Bash", "Bash"}},
	{rename: rename{"Read", "Read"}, members: []rename{{"path", "file_path"}}},
	{rename: rename{"Write", "Write"}, members: []rename{{"path", "file_path"}, {"file_text", "content"}}},
	{rename: rename{"Edit", "Edit"}, members: []rename{
		{"path", "file_path"}, {"old_str", "old_string"}, {"new_str", "new_string"},
	}},
	{rename: rename{"Grep", "Grep"}, each: rename{"paths", "path"}},
	{rename: rename{"Glob", "Glob"}, each: rename{"paths", "path"}},
}

// A PermissionRequest alone arrives under Copilot's own names.
var (
	copilotMembers = []rename{
		{"hookName", "hook_event_name"}, {"sessionId", "session_id"},
		{"toolName", "tool_name"}, {"toolInput", "tool_input"},
	}
	copilotEvents    = []rename{{"permissionRequest", permissionRequest}}
	copilotToolNames = []rename{
		{"bash", "Bash"}, {"powershell", "Bash"}, {"view", "Read"}, {"create", "Write"},
		{"edit", "Edit"}, {"apply_patch", "Edit"}, {"grep", "Grep"}, {"glob", "Glob"},
	}
)

func (copilot) Name() string { return "copilot" }

func (copilot) CanAsk() bool { return true }

// COPILOT_CLI alone is no proof, since a Claude Code that Copilot started inherits it.
func (copilot) sent(event object, getenv func(string) string) bool {
	if !event.has("timestamp") {
		return false
	}
	return getenv("COPILOT_CLI") != "" || !event.has("transcript_path") || event.has("stop_reason")
}

func (copilot) Decode(payload []byte) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	event.renameMembers(copilotMembers)
	event.renameValue("hook_event_name", copilotEvents)
	event.renameValue("tool_name", copilotToolNames)
	event.renameValue("source", []rename{{"new", "startup"}})

	var result *string
	if event.has("tool_result") {
		result = new(event.object("tool_result").text("text_result_for_llm"))
	}
	calls := callsOf(event, copilotTools)
	if patch := event.text("tool_input"); patch != "" && event.text("tool_name") == "Edit" {
		calls, err = patchCalls(patch, result != nil)
	}
	return eventsFor(event, calls, result), err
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

// Encode always exits 0: any other status denies a call, and the reason is lost.
func (copilot) Encode(r Reply) Answer {
	if r.Failure != "" {
		return Answer{Stderr: r.Failure + "\n"}
	}
	r = withTheirInput(r, copilotTools)
	answer := copilotAnswer{claudeAnswer: claudeAnswer{SystemMessage: r.Warning}, Context: r.Context}
	forEvent := eventAnswer{Event: r.Event, Input: r.Input}
	switch {
	case r.Event == postToolUse || r.Event == postToolUseFailure: // a block would hide the result
		answer.Context = joinLines(r.Refusal, r.Context)
		if r.Output != nil {
			answer.Result = &copilotResult{Type: "success", Text: responseText(r.Output)}
		}
	case r.Question != "":
		forEvent.PermissionDecision, forEvent.PermissionReason = "ask", r.Question
	case r.Refusal == "":
	case r.Event == preToolUse:
		forEvent.PermissionDecision, forEvent.PermissionReason = "deny", blockReason(r)
		answer.Context = ""
	case r.Event == permissionRequest:
		answer.denial = &denial{Behavior: "deny", Message: r.Refusal}
	default:
		answer.Decision, answer.Reason, answer.Context = "block", blockReason(r), ""
	}
	answer.ForEvent = forEvent.unlessEmpty()
	return printed(answer)
}
