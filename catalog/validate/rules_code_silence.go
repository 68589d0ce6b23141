package validate

import (
	"fmt"
	"slices"

	"github.com/rba/rba/catalog/claude"
)

// guardsAnAction reports whether the hook refuses things before they happen. One that keeps Claude working
// is right to fail open.
func (r reading) guardsAnAction() bool {
	isAction := r.Event.Name.AboutTool() || r.Event.StdoutToClaude // the latter are prompts
	return isAction && r.Event.CanBlock() && !r.InBackground() && r.isGuard()
}

var swallowedError = &Rule{
	Name:     "swallowed-error",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A hook hides its own failure and exits 0.",
	Reason: "A broken hook then looks just like one that found nothing wrong, and can stay broken for months. " +
		"Where RBA's standard does not apply, this is only a note: a crash would let the action through too. " +
		`It is a warning in a guard whose crashes would block, as with "onFailure": "block".`,
	Bad:  commandWith("PostToolUse", "Edit", "make 2>/dev/null || true"),
	Good: commandWith("PostToolUse", "Edit", "make"),
	Check: eachHandler(func(r reading) {
		if len(r.code.LostBlocks) > 0 {
			return
		}
		const hint = "say on stderr what failed, and exit 1, which blocks nothing"
		for _, s := range r.code.Swallows {
			ofGuard := s.Text + " swallows errors, so when the guard fails the action goes ahead and nobody is told"
			switch {
			case (s.Input || s.Verdict) && r.guardsAnAction() && r.failureBlocks():
				r.report(s.Span, s.Text+" swallows errors, so a failure that is set to block lets the action through",
					"say on stderr what failed, and exit 2")
			case (s.Input || s.Verdict) && r.Event.CanBlock() && r.isGuard():
				r.reportDesign(s.Span, ofGuard, hint)
			case s.Work:
				r.reportDesign(s.Span, s.Text+" swallows errors, so when the hook fails nobody is told", hint)
			}
		}
	}),
}

func guardNeedingJQ(withoutIt ...string) Example {
	lines := append([]string{"if ! command -v jq >/dev/null; then"}, withoutIt...)
	return bashWith("PreToolUse", "Bash", append(lines, "fi", readCommand, ifDestroys, "  "+sayWhy, "  exit 2", "fi")...)
}

var guardSkipsItself = &Rule{
	Name:     "guard-skips-itself",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A guard exits 0 when a program or module that it needs is missing.",
	Reason:   "On such a machine it lets everything through, and its user believes that they are protected.",
	Bad:      guardNeedingJQ("  exit 0"),
	Good:     guardNeedingJQ(`  echo "Install jq." >&2`, "  exit 1"),
	Check: eachKnownEvent(func(r reading) {
		if !r.guardsAnAction() {
			return
		}
		for _, needed := range r.code.Skips {
			r.report(needed.Span,
				fmt.Sprintf("where %s is missing, this guard lets the action through and nobody is told", needed.Text),
				"say so on stderr, and exit 1 to warn the user or 2 to refuse")
		}
	}),
}

var stopLoop = &Rule{
	Name:     "stop-loop",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A Stop hook blocks without testing stop_hook_active.",
	Reason: "While its condition holds, Claude is sent back to work again and again, until the ninth block is " +
		"overridden. A hook that keeps count in a file gets only a note. One that loops on purpose waives this rule.",
	Bad: bashWith("Stop", "", "make test >&2 || exit 2"),
	Good: bashWith("Stop", "", `again=$(jq .stop_hook_active)`, `[ "$again" = true ] && exit 0`,
		"make test >&2 || exit 2"),
	Check: eachKnownEvent(func(r reading) {
		if !r.Event.Name.LoopsOnRefusal() || r.Async || r.code.TestsStopFlag || r.code.Unseen {
			return
		}
		if !slices.Contains(claude.Fields(r.Event.Name), "stop_hook_active") {
			return
		}
		for _, b := range r.blocks() {
			const message = "this blocks %s without testing stop_hook_active, so Claude can be sent back to work in a loop"
			report := r.report
			if r.code.KeepsState || r.code.Partial {
				report = r.reportDesign // it may well have another way out
			}
			report(b.Span, fmt.Sprintf(message, r.Event.Name),
				`exit 0 when stop_hook_active is true, or only warn, with "systemMessage"`)
		}
	}),
}
