package sdk

import (
	"fmt"
	"slices"
	"strconv"
)

// A Decision is what a hook makes of the action that an event announces. There is no decision to
// allow, since that would skip the user's own permission prompt.
type Decision int

const (
	// Passed leaves the action to Claude Code's usual permission checks.
	Passed Decision = iota
	// Asked holds a tool call until the user confirms it. On other events it counts as Refused.
	Asked
	// Refused stops the action. After a tool has run, it tells Claude to put things right.
	Refused
	// Failed means that the hook could not do its job.
	Failed
)

func (d Decision) String() string {
	if names := [...]string{"passed", "asked", "refused", "failed"}; d >= 0 && int(d) < len(names) {
		return names[d]
	}
	return "Decision(" + strconv.Itoa(int(d)) + ")"
}

// outranks puts a refusal above a failure, since a guard that fails only asks.
func (d Decision) outranks(other Decision) bool {
	order := []Decision{Passed, Asked, Failed, Refused}
	return slices.Index(order, d) > slices.Index(order, other)
}

// A Verdict is a hook's answer. The zero Verdict has nothing to say.
type Verdict struct {
	Decision Decision
	// Reason explains the decision. That of a pass is shown only by rba try.
	Reason string
	// Rule names the rule that decided, for the "modes" option and the decision log.
	Rule string
	// Subject is the command or the path that the rule objects to, for the "except" option and the log,
	// which masks its secrets. Where there is none, it is the call's command or file.
	Subject string
	// Exception holds the narrowest options of the hook that would let this call through for good,
	// as anything that marshals to an object. rba log shows it. Without any, it shows the
	// subject under "except".
	Exception any
	// Saved is the ID of a copy that was saved, so that the call can pass.
	Saved string
	// Context is added to what Claude reads, on an event that [EventName.TakesContext].
	// On Stop it starts another turn.
	Context string
	// Warning is shown to the user.
	Warning string
	// Input, marshalled as JSON, replaces all of the call's arguments on PreToolUse.
	Input any
	// Output replaces the call's result on PostToolUse. Claude Code ignores it unless it has the
	// shape of [Event.ToolResponse].
	Output any
	// Worktree is the folder that a WorktreeCreate hook made.
	Worktree string

	// others are the verdicts that [All] found less strict. A pointer keeps verdicts comparable.
	others *[]Verdict
}

// All returns the strictest of several verdicts, which carries the others along to the runner.
// A hook with several rules should return all its objections so, and not just the first: that one's
// rule may only be watching.
func All(verdicts ...Verdict) Verdict {
	var parts []Verdict
	for _, v := range verdicts {
		parts = append(parts, v.parts()...)
	}
	parts = slices.DeleteFunc(parts, Verdict.isEmpty)
	if len(parts) == 0 {
		return Pass()
	}
	first := 0
	for i, part := range parts {
		if part.Decision.outranks(parts[first].Decision) {
			first = i
		}
	}
	strictest := parts[first]
	if others := slices.Delete(parts, first, first+1); len(others) > 0 {
		strictest.others = &others
	}
	return strictest
}

func (v Verdict) parts() []Verdict {
	others := v.others
	if v.others = nil; others == nil {
		return []Verdict{v}
	}
	return append([]Verdict{v}, *others...)
}

// isEmpty is safe on any verdict: a rewrite that cannot be compared is only compared with nil.
func (v Verdict) isEmpty() bool { return v == Verdict{} }

func (v Verdict) objects() bool { return v.Decision == Asked || v.Decision == Refused }

// Pass has no objection.
func Pass() Verdict { return Verdict{} }

// Refuse stops the action. Claude reads the reason, so say what to do instead.
func Refuse(format string, args ...any) Verdict {
	return Verdict{Decision: Refused, Reason: fmt.Sprintf(format, args...)}
}

// Ask holds a tool call for the user to confirm. Where nobody can be asked, as under claude -p,
// the call is refused with the same reason.
func Ask(format string, args ...any) Verdict {
	return Verdict{Decision: Asked, Reason: fmt.Sprintf(format, args...)}
}

// Fail reports that the hook could not do its job. A guard then asks or refuses, and any other
// hook shows the user one line and blocks nothing. Fail(nil) passes, so a hook can end with
// return sdk.Fail(lastStep()).
func Fail(err error) Verdict {
	if err == nil {
		return Pass()
	}
	return Verdict{Decision: Failed, Reason: err.Error()}
}

// Warn passes, with a message for the user.
func Warn(format string, args ...any) Verdict { return Pass().Warn(format, args...) }

// Tell passes, with text for Claude to read.
func Tell(format string, args ...any) Verdict { return Pass().Tell(format, args...) }

// RewriteInput lets the call go on with other arguments. Permissions are checked on the new ones.
func RewriteInput(input any) Verdict { return Verdict{Input: input} }

// RewriteOutput shows Claude another result than the tool gave.
func RewriteOutput(output any) Verdict { return Verdict{Output: output} }

// About returns the verdict with the rule that gave it, and the command or path that it concerns.
func (v Verdict) About(rule, subject string) Verdict {
	v.Rule, v.Subject = rule, subject
	return v
}

// Warn returns the verdict with a message for the user.
func (v Verdict) Warn(format string, args ...any) Verdict {
	v.Warning = joinLines(v.Warning, fmt.Sprintf(format, args...))
	return v
}

// Tell returns the verdict with text for Claude to read.
func (v Verdict) Tell(format string, args ...any) Verdict {
	v.Context = joinLines(v.Context, fmt.Sprintf(format, args...))
	return v
}

func joinLines(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "\n" + second
}
