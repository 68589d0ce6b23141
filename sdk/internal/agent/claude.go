package agent

import "encoding/json"

// claude is Claude Code, whose terms are the SDK's.
type claude struct{}

const exitRefused = 2

func (claude) Name() string { return "claude" }

func (claude) CanAsk() bool { return true }

func (claude) sent(object, func(string) string) bool { return true }

func (claude) TakesOutput(event, _ string) bool { return event == postToolUse }

func (claude) Decode(payload []byte, _ func(string) string) ([][]byte, error) {
	return [][]byte{payload}, nil
}

// claudeAnswer omits every empty field, because one null makes Claude Code drop the whole answer.
// Codex and Gemini took this shape over, and act on parts of it.
type claudeAnswer struct {
	Decision      string       `json:"decision,omitempty"`
	Reason        string       `json:"reason,omitempty"`
	SystemMessage string       `json:"systemMessage,omitempty"`
	ForEvent      *eventAnswer `json:"hookSpecificOutput,omitempty"`
}

type eventAnswer struct {
	Event              string          `json:"hookEventName"`
	PermissionDecision string          `json:"permissionDecision,omitempty"`
	PermissionReason   string          `json:"permissionDecisionReason,omitempty"`
	Denial             *denial         `json:"decision,omitempty"`
	Context            string          `json:"additionalContext,omitempty"`
	Input              json.RawMessage `json:"updatedInput,omitempty"`
	Output             json.RawMessage `json:"updatedToolOutput,omitempty"`
}

type denial struct {
	Behavior string `json:"behavior"`
	Message  string `json:"message"`
}

func (claude) Encode(r Reply) Answer {
	answer := claudeAnswer{SystemMessage: r.Warning}
	forEvent := eventAnswer{Event: r.Event, Context: r.Context, Input: r.Input, Output: r.Output}
	switch {
	case r.Failure != "":
		return failure(r)
	case r.Refusal != "" && r.Event == permissionRequest: // this event ignores exit codes
		forEvent.Denial = &denial{Behavior: "deny", Message: r.Refusal}
	case r.Refusal != "" && r.Output != nil: // exit 2 would lose the new output, which may be a mask
		answer.Decision, answer.Reason = "block", r.Refusal
	case r.Refusal != "":
		return claudeRefusal(r)
	case r.Question != "":
		forEvent.PermissionDecision, forEvent.PermissionReason = "ask", r.Question
	case r.Worktree != "":
		return Answer{Stdout: r.Worktree + "\n"}
	}
	answer.ForEvent = forEvent.unlessEmpty()
	return printed(answer)
}

// claudeRefusal exits 2, which refuses whatever else is printed. Claude Code shows such a reason after the
// handler's whole command, unless it comes as JSON too.
func claudeRefusal(r Reply) Answer {
	answer, reason := claudeAnswer{SystemMessage: r.Warning}, joinLines(r.Refusal, r.Context)
	switch {
	case !r.FromProject:
	case r.Event == preToolUse:
		answer.ForEvent = &eventAnswer{Event: r.Event, PermissionDecision: "deny", PermissionReason: reason}
	case r.Event == userPromptSubmit, r.Event == stop:
		answer.Decision, answer.Reason = "block", reason
	}
	return Answer{Code: exitRefused, Stdout: printed(answer).Stdout, Stderr: reason + "\n"}
}

func (a eventAnswer) unlessEmpty() *eventAnswer {
	decides := a.PermissionDecision != "" || a.Denial != nil
	rewrites := a.Input != nil || a.Output != nil
	if decides || rewrites || a.Context != "" {
		return &a
	}
	return nil
}
