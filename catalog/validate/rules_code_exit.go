package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/sdk"
)

var wrongExitCode = &Rule{
	Name:     "wrong-exit-code",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook refuses with an exit code other than 2.",
	Reason:   "Only exit 2 blocks. Any other code is an error of the hook: the user gets a notice, and the action goes ahead.",
	Bad:      guardWith("PreToolUse", `echo "Refused: run it from the pipeline." >&2; exit 1`),
	Good:     soundGuard,
	Check: eachKnownEvent(func(r reading) {
		failureBlocks := r.code.FailsClosed || r.Registration().IsGuard() && !isStop(r.Event.Name) || r.Event.Name == sdk.WorktreeCreate
		if r.Event.Exit2 == claude.NoEffect && !r.Event.CanBlock() || failureBlocks || r.InBackground() {
			return
		}
		consequence, hint := "so the action goes ahead", "exit 2, with the reason on stderr"
		switch {
		case isStop(r.Event.Name):
			consequence = "so Claude stops all the same"
		case r.Event.Exit2 == claude.Feedback:
			consequence = "so Claude never reads the reason"
		case r.Event.Name == sdk.PermissionRequest:
			hint = denyPermissionHint
		}
		for _, exit := range r.code.Exits {
			if exit.Code <= 0 || exit.Code == 2 || slices.ContainsFunc(exit.Prints, denies) {
				continue
			}
			if likely, certain := r.meansToBlock(exit); likely {
				f := r.report(exit.Span, fmt.Sprintf("this refusal exits %d, and only exit 2 blocks, %s", exit.Code, consequence), hint)
				if !certain || r.Event.Exit2 == claude.Feedback {
					f.Severity = Warning
				}
			}
		}
	}),
}

// meansToBlock tells a refusal from a hook's report of its own failure, for which exit 1 is right.
// It goes by the test that leads to the exit, by what is printed, and by whether the code knows how to block.
func (r reading) meansToBlock(exit source.Exit) (likely, certain bool) {
	knowsHow, refuses := len(r.blocks()) > 0, saysRefusal(exit.Said)
	if exit.OnMatch && !exit.OnError {
		return refuses || !knowsHow && !saysAside(exit.Said), refuses
	}
	if saysOwnFailure(exit.Said) {
		return false, false
	}
	instructs := says(exit.Said, "do not ", "don't ", "never ", "protected", " instead") ||
		isStop(r.Event.Name) && (says(exit.Said, " first") || r.code.Reads("stop_hook_active") && len(exit.Said) > 0)
	return refuses || instructs && !knowsHow && !exit.OnError, refuses && !knowsHow
}

// says reports whether some output has one of some phrases, which are in lower case.
func says(prints []*source.Print, phrases ...string) bool {
	return slices.ContainsFunc(prints, func(print *source.Print) bool { return hasPhrase(print.Text, phrases...) })
}

// hasPhrase reports whether a text, whatever its case, has one of some phrases, which are in lower case.
func hasPhrase(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func saysRefusal(prints []*source.Print) bool {
	return says(prints, "blocked", "blocking", "block:", "refus", "denied", "denying", "not allowed", "not permitted", "forbid", "prohibit",
		"reject", "disallow", "before stopping", "before you stop", "before finishing", "before you finish", "keep working", "cannot stop", "do not stop", "must not") &&
		!says(prints, "non-blocking", "not blocking", "not blocked", "without blocking", "permission denied", "connection refused")
}

// saysAside holds for a mere warning, and for a complaint about an event that the hook was not written for.
func saysAside(prints []*source.Print) bool {
	return says(prints, "warn", "note:", "usage", "invalid json", "invalid input", "expected", "unknown", "unsupported")
}

func saysOwnFailure(prints []*source.Print) bool {
	return saysAside(prints) || says(prints, "not found", "install it", "install jq", "not installed", "is required", "requires", "hook needs", "needs jq", "reinstall",
		"missing", "parse", "could not", "couldn't", "failed to", "unable to", "cannot read", "cannot open", "cannot find", "can't")
}
