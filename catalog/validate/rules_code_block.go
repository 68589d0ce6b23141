package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/sdk"
)

// A block is a place where code refuses its event, by exit code 2 or in JSON.
type block struct {
	source.Span
	source.Condition
	byExit bool
}

func (r reading) blocks() (blocks []block) {
	for _, exit := range r.code.Exits {
		if exit.Code == 2 {
			blocks = append(blocks, block{exit.Span, exit.Condition, true})
		}
	}
	for _, print := range r.code.Prints {
		if denies(print) {
			blocks = append(blocks, block{print.Span, print.Condition, false})
		}
	}
	return blocks
}

// isGuard reports whether the code has a way to refuse, or to put the question to the user.
func (r reading) isGuard() bool {
	return len(r.blocks()) > 0 || slices.ContainsFunc(r.code.Prints, (*source.Print).Asks)
}

var denies = (*source.Print).Denies

const denyPermissionHint = `print {"hookSpecificOutput": {"hookEventName": "PermissionRequest", ` +
	`"decision": {"behavior": "deny", "message": "…"}}} and exit 0`

var ignoredBlock = &Rule{
	Name:     "ignored-block",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook blocks in a way that its event ignores.",
	Reason:   "Many events cannot be blocked at all, and PermissionRequest takes only a decision in JSON.",
	Bad:      guardWith("PermissionRequest", sayWhy, "exit 2"),
	Good: guardWith("PermissionRequest", "jq -n '{hookSpecificOutput: {", `  hookEventName: "PermissionRequest",`,
		`  decision: {behavior: "deny",`, `    message: "Use the pipeline."}}}'`),
	Check: eachKnownEvent(func(r reading) {
		if r.Event.Exit2 != claude.NoEffect || r.AsyncRewake || r.code.UsesSDK {
			return
		}
		if r.Event.Name == sdk.PermissionRequest {
			r.checkPermissionExits()
		}
		canBlock := func(h *WrittenHandler) bool { return h.Event.Exit2 != claude.NoEffect }
		hint := `block on an event that allows it, such as PreToolUse, or tell the user with "systemMessage"`
		if r.Event.Name == sdk.PermissionRequest {
			hint = denyPermissionHint
		}
		for _, exit := range r.code.Exits {
			isRefusal := exit.Code == 2 && exit.IsVerdict() && r.Event.Name != sdk.PermissionRequest
			if isRefusal && !slices.ContainsFunc(r.siblings(exit.Span), canBlock) {
				const message = "%s cannot be blocked, so this exit 2 stops nothing and Claude never reads its reason"
				r.report(exit.Span, fmt.Sprintf(message, r.Event.Name), hint).Severity = Warning
			}
		}
		for print := range r.answers {
			decision := print.JSON.Get("decision")
			if decision.CanBe(`"block"`) && !slices.ContainsFunc(r.siblings(print.Span), canBlock) {
				r.report(decision.Span, fmt.Sprintf(`%s ignores "decision": "block", so this stops nothing`, r.Event.Name), hint)
			}
		}
	}),
}

func (r reading) checkPermissionExits() {
	const message = "PermissionRequest ignores exit 2, so this denies nothing"
	if !slices.ContainsFunc(r.code.Prints, denies) {
		for _, loss := range r.code.LostBlocks {
			r.report(loss.Span, message, denyPermissionHint)
		}
	}
	for _, exit := range r.code.Exits {
		if exit.Code == 2 && !exit.OnError && !slices.ContainsFunc(exit.Prints, denies) {
			r.report(exit.Span, message, denyPermissionHint)
		}
	}
}

var asyncBlock = &Rule{
	Name:     "async-block",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook that runs in the background tries to block.",
	Reason:   "Claude Code does not wait for it, so the action is under way before the refusal comes.",
	Bad:      pluginWith("PreToolUse", "Bash", `{"type": "command", "command": "make test || exit 2", "async": true}`),
	Good:     pluginWith("PreToolUse", "Bash", `{"type": "command", "command": "make test || exit 2"}`),
	Check: eachKnownEvent(func(r reading) {
		if !r.InBackground() || !slices.ContainsFunc(r.blocks(), block.IsVerdict) {
			return
		}
		switch {
		case r.AsyncRewake && (r.Event.Name == sdk.PreToolUse || r.Event.Name == sdk.PermissionRequest):
			r.pass.Report(r.Field("asyncRewake"),
				"this hook refuses in the background, so Claude hears of it only after the tool has started",
				`remove "asyncRewake" if it is meant to block`).Severity = Warning
		case r.AsyncRewake:
		case r.Event.CanBlock():
			r.pass.Report(r.Field("async"),
				"this hook's code blocks, but with async the action goes ahead without waiting for it", `remove "async"`)
		case r.Event.Exit2 == claude.Feedback:
			r.pass.Report(r.Field("async"),
				"this hook's code objects, but with async Claude is told only on a later turn, if at all",
				`use "asyncRewake" in place of "async"`).Severity = Warning
		}
	}),
}

var lostBlock = &Rule{
	Name:     "lost-block",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook's exit 2 is discarded before Claude Code sees it.",
	Reason: "|| true, a pipe, a later command, go run and Python's bare except all replace the exit code, " +
		"and the action goes ahead.",
	Bad:  commandWith("PreToolUse", "Bash", `bash "$CLAUDE_PLUGIN_ROOT/hook.sh" || true`, soundGuard[1]),
	Good: soundGuard,
	Check: eachKnownEvent(func(r reading) {
		if r.Event.Exit2 == claude.NoEffect || r.Async || slices.ContainsFunc(r.code.Prints, denies) {
			return
		}
		for _, loss := range r.code.LostBlocks {
			if loss.StillFails && r.failureBlocks() {
				continue
			}
			f := r.report(loss.Span, loss.Text+", so the hook's exit 2 is swallowed and never blocks",
				"let the exit code through unchanged")
			switch isMeant := loss.Meant && !loss.InHandler(); {
			case isMeant && !r.Event.CanBlock():
				f.Severity = Info
			case isMeant, r.code.Unseen, !r.Event.CanBlock(), r.isGuard():
				f.Severity = Warning
			}
		}
	}),
}

var missingReason = &Rule{
	Name:     "missing-reason",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A hook blocks without telling Claude why.",
	Reason:   "On exit 2 Claude reads stderr alone. With no reason it cannot correct itself, and tends to try again.",
	Bad:      guardWith("PreToolUse", `echo "Use the pipeline."`, "exit 2"),
	Good:     soundGuard,
	Check: eachKnownEvent(func(r reading) {
		if r.Event.Exit2 == claude.NoEffect || r.code.UsesSDK || r.Async {
			return
		}
		for _, exit := range r.code.Exits {
			if exit.Code == 2 {
				r.checkReason(exit)
			}
		}
		for _, print := range r.code.Prints {
			if denies(print) && !hasJSONReason(print.JSON) {
				r.report(print.JSON.Members[0].Span, "this refusal has no reason, so Claude is blocked without knowing why",
					`add "reason" beside "decision", or "permissionDecisionReason" beside "permissionDecision"`)
			}
		}
	}),
}

func (r reading) checkReason(exit source.Exit) {
	// What another program may say on stderr is no reason, if the code words one of its own.
	wordsItsOwn := slices.ContainsFunc(exit.Said, (*source.Print).IsPlain)
	isReason := func(p *source.Print) bool {
		counts := !p.Incidental || !wordsItsOwn
		return denies(p) || (p.Stream == source.Stderr && counts)
	}
	isMisplaced := func(p *source.Print) bool {
		isData := p.Incidental || p.JSON != nil || p.Text == "" || strings.HasPrefix(p.Text, "{")
		return p.IsPlain() || (!isData && !r.code.Partial)
	}
	if slices.ContainsFunc(exit.Said, isReason) {
		return
	}
	if i := slices.IndexFunc(exit.Said, isMisplaced); i >= 0 {
		r.report(exit.Said[i].Span,
			"the reason goes to stdout, but on exit 2 Claude reads only stderr, so it is blocked without knowing why",
			"print it to stderr")
	} else if !slices.ContainsFunc(exit.Prints, isReason) && !r.code.Partial {
		r.report(exit.Span, "nothing reaches stderr before this exit 2, so Claude is blocked without knowing why",
			"say on stderr what was refused, and what to do instead")
	}
}

func hasJSONReason(answer *source.Member) bool {
	if answer.Open || answer.Get("reason") != nil {
		return true
	}
	specific := answer.Get("hookSpecificOutput")
	if specific == nil {
		return false
	}
	return specific.Open || specific.Get("permissionDecisionReason") != nil || specific.Get("decision") != nil
}
