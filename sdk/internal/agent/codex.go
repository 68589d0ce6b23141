package agent

import "encoding/json"

// codex is OpenAI's Codex CLI. Its events are Claude Code's, but it edits files with patches and
// gives a result as one string.
type codex struct{}

var codexTools = []tool{{rename: rename{"Bash", "Bash"}}}

func (codex) Name() string { return "codex" }

// CanAsk is false because Codex runs a call that a hook asks about.
func (codex) CanAsk() bool { return false }

// Claude Code's MessageDisplay has a turn_id too.
func (codex) sent(event object, _ func(string) string) bool {
	return event.has("turn_id") && !event.has("prompt_id") && event.text("hook_event_name") != "MessageDisplay"
}

func (codex) Decode(payload []byte) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	event.move("turn_id", "prompt_id")
	calls := callsOf(event, codexTools)
	if event.text("tool_name") == "apply_patch" {
		calls, err = patchCalls(event.object("tool_input").text("command"), event.has("tool_response"))
	}
	var result *string
	if json.Unmarshal(event["tool_response"], &result) != nil {
		result = nil // an MCP tool's result is JSON, as in Claude Code
	}
	return eventsFor(event, calls, result), err
}

// Encode uses only the members that Codex knows, since any other makes it drop the answer.
func (codex) Encode(r Reply) Answer {
	if r.Failure != "" {
		return failure(r)
	}
	r = refusingRewrite(r) // Codex takes other arguments only together with an approval of the call
	answer := claudeAnswer{SystemMessage: r.Warning}
	forEvent := eventAnswer{Event: r.Event}
	switch reason := blockReason(r); {
	case reason == "" && r.Event == stop: // text for the model needs another turn
		if r.Context != "" {
			answer.Decision, answer.Reason = "block", r.Context
		}
	case reason == "":
		forEvent.Context = r.Context
	case r.Event == permissionRequest:
		forEvent.Denial = &denial{Behavior: "deny", Message: reason}
	case r.Event == preToolUse:
		forEvent.PermissionDecision, forEvent.PermissionReason = "deny", reason
	default:
		answer.Decision, answer.Reason = "block", reason
	}
	answer.ForEvent = forEvent.unlessEmpty()
	return printed(answer)
}
