package sdk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// Exit codes, as Claude Code reads them.
const (
	exitOK      = 0
	exitFailed  = 1 // blocks nothing, unless the handler is marked onFailure: block
	exitRefused = 2
)

// An answer is a verdict in the form that Claude Code acts on.
type answer struct {
	code           int
	stdout, stderr string
}

// Every field is omitted when empty, because one null makes Claude Code drop the whole answer.
type output struct {
	SystemMessage string       `json:"systemMessage,omitempty"`
	Specific      *eventOutput `json:"hookSpecificOutput,omitempty"`
}

type eventOutput struct {
	Event              EventName       `json:"hookEventName"`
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

// answer puts a verdict in the event's terms. A verdict that Claude Code would ignore on this
// event becomes a failure, so that its author hears of it.
func (e *Event) answer(v Verdict) answer {
	if v.Decision == Failed {
		return e.failure(v.Reason)
	}
	if v.Decision != Passed {
		v.Reason = cmp.Or(v.Reason, e.hook+" objects to this, and gave no reason.")
	}
	specific := eventOutput{Event: e.Name, Context: v.Context}
	switch {
	case v.Decision == Passed:
	case v.Decision == Asked && e.Name == PreToolUse:
		specific.PermissionDecision, specific.PermissionReason = "ask", v.Reason
	case e.Name == PermissionRequest: // this event ignores exit codes
		specific.Denial = &denial{Behavior: "deny", Message: v.Reason}
	default:
		return refusal(v)
	}
	if misplaced := v.misplacedOn(e.Name); misplaced != "" {
		return e.failure(fmt.Sprintf("Claude Code takes no %s on %s", misplaced, e.Name))
	}
	if v.Worktree != "" {
		return answer{stdout: v.Worktree + "\n"}
	}
	var err error
	if specific.Input, err = marshalRewrite(v.Input); err != nil {
		return e.failure("the rewritten input: " + err.Error())
	}
	if specific.Output, err = marshalRewrite(v.Output); err != nil {
		return e.failure("the rewritten output: " + err.Error())
	}
	out := output{SystemMessage: v.Warning}
	if v.Decision != Passed || v.Context != "" || v.Input != nil || v.Output != nil {
		out.Specific = &specific
	}
	return answer{stdout: out.text()}
}

func refusal(v Verdict) answer {
	return answer{
		code:   exitRefused,
		stdout: output{SystemMessage: v.Warning}.text(),
		stderr: joinLines(v.Reason, v.Context) + "\n",
	}
}

// failure answers for a hook that could not do its job. A guard lets nothing through unchecked,
// except that it does not keep Claude from stopping a second time.
func (e *Event) failure(cause string) answer {
	cause = strings.TrimSuffix(strings.Join(strings.Fields(cause), " "), ".")
	if e.guard && !e.StopHookActive {
		return e.answer(Ask("%s could not check this: %s.", e.hook, cause))
	}
	return answer{code: exitFailed, stderr: e.hook + ": " + cause + "\n"}
}

func (v Verdict) misplacedOn(event EventName) string {
	switch {
	case v.Context != "" && !event.TakesContext():
		return "text for Claude"
	case v.Input != nil && event != PreToolUse:
		return "rewritten input"
	case v.Output != nil && event != PostToolUse:
		return "rewritten output"
	case v.Worktree != "" && event != WorktreeCreate:
		return "worktree"
	}
	return ""
}

func marshalRewrite(value any) (json.RawMessage, error) {
	if value == nil {
		return nil, nil
	}
	data, err := json.Marshal(value)
	if err == nil && string(data) == "null" {
		return nil, fmt.Errorf("a nil %T replaces nothing", value)
	}
	return data, err
}

func (o output) text() string {
	if o == (output{}) {
		return ""
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(o) // strings and JSON that has been marshalled before
	return text.String()
}
