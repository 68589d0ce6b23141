package validate

import (
	"fmt"
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/sdk"
)

var wrongExitCode = &Rule{
	Name:     "wrong-exit-code",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook refuses, or reports a linter's verdict, with an exit code other than 2.",
	Reason: "Only exit 2 blocks, and only then does Claude read stderr. Any other code is an error of the hook: " +
		"the user gets a notice, and the action goes ahead. That is right for the hook's own failures.",
	Bad:  guardWith("PreToolUse", sayWhy, "exit 1"),
	Good: soundGuard,
	Check: eachKnownEvent(func(r reading) {
		if !r.canObject() || r.failureBlocks() || r.InBackground() {
			return
		}
		if r.Event.Name == sdk.PermissionRequest && slices.ContainsFunc(r.code.Prints, isAnswer) {
			return // a failure leaves the question to the user, which is how such a hook may decline to answer
		}
		knowsHow := r.isGuard()
		for _, exit := range r.code.Exits {
			answered := slices.ContainsFunc(exit.Prints, (*source.Print).Denies)
			if exit.Code <= 0 || exit.Code == 2 || exit.OnError || answered {
				continue
			}
			if severity := r.weighFailure(exit, knowsHow); severity != "" {
				r.reportExitCode(exit).Severity = severity
			} else if !knowsHow && r.Event.CanBlock() {
				r.pass.NotChecked(BlocksClearly) // it may be a refusal, or the hook's own failure
			}
		}
	}),
}

// canObject reports whether the event lets a hook refuse, or at least give Claude a reason.
func (r reading) canObject() bool { return r.Event.CanBlock() || r.Event.Exit2 == claude.Feedback }

// failureBlocks reports whether any exit code but 0 refuses the event.
func (r reading) failureBlocks() bool {
	byHandler := r.Registration().IsGuard() && r.Event.FailureEffect() != claude.NoEffect
	return byHandler || r.code.FailsClosed || r.Event.Name == sdk.WorktreeCreate
}

// weighFailure tells a refusal from a hook's report of its own failure, by the test that leads to the exit.
// It returns "" where nothing shows that it is a refusal. Code that knows how to block may mean a mere notice.
func (r reading) weighFailure(exit source.Exit, knowsHow bool) Severity {
	onlyGuards := r.Event.CanBlock() && !knowsHow && !r.code.Unseen
	switch {
	case !exit.IsVerdict():
		return ""
	case exit.Cause == source.Always && (exit.Acts() || r.code.Partial):
		return ""
	case exit.Cause == source.Check, exit.Cause == source.State:
		if knowsHow {
			return Info
		}
		return Warning
	case onlyGuards:
		return Error
	case !r.Event.CanBlock() && slices.ContainsFunc(r.code.Prints, tellsOfMatch):
		return Info // there is nothing left to stop, and the user does get the notice
	}
	return Warning
}

func tellsOfMatch(print *source.Print) bool {
	return print.Stream == source.Stderr && print.Cause == source.Match && isText(print)
}

func (r reading) reportExitCode(exit source.Exit) *Finding {
	consequence, hint := "the action goes ahead", "exit 2, with the reason on stderr"
	switch {
	case r.Event.Name.LoopsOnRefusal():
		consequence = "Claude stops all the same"
	case r.Event.Exit2 == claude.Feedback:
		consequence = "Claude never reads the reason"
	case r.Event.Name == sdk.PermissionRequest:
		hint = denyPermissionHint
	}
	what := "this refusal exits"
	if exit.Cause == source.Check {
		what = "a failed check here ends in exit"
	}
	return r.report(exit.Span, fmt.Sprintf("%s %d, and only exit 2 counts, so %s", what, exit.Code, consequence), hint)
}
