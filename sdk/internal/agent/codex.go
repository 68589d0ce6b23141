package agent

import "github.com/rba/rba/internal/agents"

// codex is OpenAI's Codex CLI. Its events are Claude Code's, but it edits files with patches and
// gives a result as one string.
type codex struct{}

func (codex) Name() string { return agents.Codex.Name }

// CanAsk is false because Codex runs a call that a hook asks about.
func (codex) CanAsk() bool { return false }

func (codex) TakesOutput(event, _ string) bool { return event == postToolUse }

// sent leaves out MessageDisplay, the one event of Claude Code's that has a turn_id too.
func (codex) sent(event object, _ func(string) string) bool {
	return event.has("turn_id") && !event.has("prompt_id") && event.text(eventName) != "MessageDisplay"
}

func (codex) Decode(payload []byte, _ func(string) string) ([][]byte, error) {
	event, err := decodeEvent(payload)
	if err != nil {
		return nil, err
	}
	event.move("turn_id", "prompt_id")
	calls := callsOf(event, &agents.Codex)
	if patch, ok := patchOf(event); ok {
		calls, err = patchCalls(patch, event.has("tool_response"))
	}
	var result *string
	if text, ok := textOf(event["tool_response"]); ok { // an MCP tool's result is an object, and stays one
		result = &text
	}
	return eventsFor(event, calls, result), err
}

// Encode uses only the members that Codex knows for the event, since any other makes it drop the answer.
// It always exits 0: before a tool, rba's handler takes a failure for a refusal.
func (codex) Encode(r Reply) Answer {
	r = withTheirInput(r, &agents.Codex)
	answer := claudeAnswer{SystemMessage: joinLines(r.Failure, r.Warning)}
	forEvent := eventAnswer{Event: r.Event}
	switch text := r.forModel(); {
	case r.Output != nil:
		answer.Decision, answer.Reason = "block", r.replacement()
	case isStop(r.Event) && text != "": // text for the model needs another turn
		answer.Decision, answer.Reason = "block", text
	case r.Refusal == "" || r.Event == postToolUse: // a block would hide the result
		forEvent.Context = text
		if r.Input != nil { // Codex wants this word with other arguments, and still asks the user as it would have
			forEvent.PermissionDecision, forEvent.Input = "allow", r.Input
		}
	case r.Event == preToolUse:
		forEvent.PermissionDecision, forEvent.PermissionReason = "deny", text
	case r.Event == permissionRequest:
		forEvent.Denial = &denial{Behavior: "deny", Message: text}
	case r.Event == userPromptSubmit:
		answer.Decision, answer.Reason = "block", text
	default: // nothing can be refused
		answer.SystemMessage = joinLines(r.Refusal, r.Warning)
	}
	answer.ForEvent = forEvent.unlessEmpty()
	return printed(answer)
}
