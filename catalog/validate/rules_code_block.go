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

func denies(print *source.Print) bool {
	specific := print.JSON.Get("hookSpecificOutput")
	return print.Stream == source.Stdout && (print.JSON.Get("decision").CanBe(`"block"`) ||
		specific.Get("permissionDecision").CanBe(`"deny"`) || specific.Get("decision", "behavior").CanBe(`"deny"`))
}

func isStop(event sdk.EventName) bool { return event == sdk.Stop || event == sdk.SubagentStop }

const denyPermissionHint = `print {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "deny", "message": "…"}}} and exit 0`

var ignoredBlock = &Rule{
	Name:     "ignored-block",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook blocks in a way that its event ignores.",
	Reason:   "Many events cannot be blocked at all, and PermissionRequest takes only a decision in JSON.",
	Bad:      guardWith("PermissionRequest", refusal),
	Good:     soundGuard,
	Check: eachKnownEvent(func(r reading) {
		if r.Event.Exit2 != claude.NoEffect || r.AsyncRewake || r.code.UsesSDK {
			return
		}
		if r.Event.Name == sdk.PermissionRequest && !slices.ContainsFunc(r.code.Prints, denies) {
			for _, loss := range r.code.LostBlocks {
				r.report(loss.Span, "PermissionRequest ignores exit 2, so this denies nothing", denyPermissionHint)
			}
		}
		blockable := func(h *Handler) bool { return h.Event.Exit2 != claude.NoEffect }
		for _, exit := range r.code.Exits {
			if exit.Code != 2 || slices.ContainsFunc(exit.Prints, denies) || slices.ContainsFunc(r.siblings(exit.Span), blockable) && r.Event.Name != sdk.PermissionRequest {
				continue
			}
			if r.Event.Name == sdk.PermissionRequest && !exit.OnError {
				r.report(exit.Span, "PermissionRequest ignores exit 2, so this denies nothing", denyPermissionHint)
			} else if !exit.OnError && (saysRefusal(exit.Said) || !saysOwnFailure(exit.Said)) {
				r.report(exit.Span, fmt.Sprintf("%s cannot be blocked, so this exit 2 stops nothing and Claude never reads its reason", r.Event.Name),
					`block on an event that allows it, such as PreToolUse or UserPromptSubmit, or tell the user with "systemMessage"`).Severity = Warning
			}
		}
		for _, print := range r.code.Prints {
			if print.Stream == source.Stdout && print.JSON.Get("decision").CanBe(`"block"`) && !slices.ContainsFunc(r.siblings(print.Span), blockable) {
				hint := "block on an event that allows it, such as PreToolUse or UserPromptSubmit"
				if r.Event.Name == sdk.PermissionRequest {
					hint = denyPermissionHint
				}
				r.report(print.JSON.Get("decision").Span, fmt.Sprintf(`%s ignores "decision": "block", so this stops nothing`, r.Event.Name), hint)
			}
		}
	}),
}

var asyncBlock = &Rule{
	Name:     "async-block",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook that runs in the background tries to block.",
	Reason:   "Claude Code does not wait for it, so the action is under way before the refusal comes.",
	Bad:      pluginWith("PreToolUse", "Bash", `{"type": "command", "command": "make check >&2 || exit 2", "async": true}`),
	Good:     pluginWith("PreToolUse", "Bash", `{"type": "command", "command": "make check >&2 || exit 2"}`),
	Check: eachKnownEvent(func(r reading) {
		if !r.InBackground() || !slices.ContainsFunc(r.blocks(), func(b block) bool { return !b.OnError }) {
			return
		}
		switch {
		case r.AsyncRewake && (r.Event.Name == sdk.PreToolUse || r.Event.Name == sdk.PermissionRequest):
			r.pass.Report(r.Field("asyncRewake"), "this hook refuses in the background, so Claude hears of it only after the tool has started",
				`remove "asyncRewake" if it is meant to block`).Severity = Warning
		case r.AsyncRewake:
		case r.Event.CanBlock():
			r.pass.Report(r.Field("async"), "this hook's code blocks, but with async the action goes ahead without waiting for it", `remove "async"`)
		case r.Event.Exit2 == claude.Feedback:
			r.pass.Report(r.Field("async"), "this hook's code objects, but with async Claude is told only on a later turn, if at all",
				`use "asyncRewake" in place of "async"`).Severity = Warning
		}
	}),
}

var lostBlock = &Rule{
	Name:     "lost-block",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook's exit 2 is discarded before Claude Code sees it.",
	Reason:   "|| true, a pipe, a later command, go run and Python's bare except all replace the exit code, and the action goes ahead.",
	Bad:      commandWith("PreToolUse", "Bash", `bash "${CLAUDE_PLUGIN_ROOT}/hook.sh" || true`, soundGuard[1]),
	Good:     soundGuard,
	Check: eachKnownEvent(func(r reading) {
		if r.Event.Exit2 == claude.NoEffect || r.Async || slices.ContainsFunc(r.code.Prints, denies) {
			return
		}
		for _, loss := range r.code.LostBlocks {
			if r.Registration().IsGuard() && strings.HasPrefix(loss.Text, "go run") {
				continue // any failure blocks
			}
			f := r.report(loss.Span, loss.Text+", so the hook's exit 2 is swallowed and never blocks", "let the exit code through unchanged")
			if !loss.InHandler() || !r.Event.CanBlock() {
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
	Bad:      guardWith("PreToolUse", `echo "Refused: run it from the pipeline."; exit 2`),
	Good:     soundGuard,
	Check: eachKnownEvent(func(r reading) {
		rerouted := r.code.Mentions("redirect_stdout") || r.code.Mentions("console.log =")
		if r.Event.Exit2 == claude.NoEffect || r.code.UsesSDK || r.Async || rerouted {
			return
		}
		for _, exit := range r.code.Exits {
			hasReason := func(p *source.Print) bool {
				return p.Stream == source.Stderr && (!p.Incidental || !slices.ContainsFunc(exit.Said, (*source.Print).IsPlain)) || denies(p)
			}
			if exit.Code != 2 || slices.ContainsFunc(exit.Said, hasReason) {
				continue
			}
			if i := slices.IndexFunc(exit.Said, func(p *source.Print) bool { return !p.Incidental && !strings.HasPrefix(p.Text, "{") && p.JSON == nil }); i >= 0 &&
				(exit.Said[i].IsPlain() || !r.code.Partial) {
				r.report(exit.Said[i].Span, "the reason goes to stdout, but on exit 2 Claude reads only stderr, so it is blocked without knowing why", "print it to stderr")
			} else if !slices.ContainsFunc(exit.Prints, hasReason) && !r.code.Partial {
				r.report(exit.Span, "nothing reaches stderr before this exit 2, so Claude is blocked without knowing why", "say on stderr what was refused, and what to do instead")
			}
		}
		for _, print := range r.code.Prints {
			if denies(print) && !hasJSONReason(print.JSON) {
				r.report(print.Span, "this refusal has no reason, so Claude is blocked without knowing why",
					`add "reason" beside "decision", or "permissionDecisionReason" beside "permissionDecision"`)
			}
		}
	}),
}

func hasJSONReason(answer *source.Member) bool {
	specific := answer.Get("hookSpecificOutput")
	return answer.Open || answer.Get("reason") != nil ||
		specific != nil && (specific.Open || specific.Get("permissionDecisionReason") != nil || specific.Get("decision") != nil)
}

var stopLoop = &Rule{
	Name:     "stop-loop",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A Stop hook blocks without checking stop_hook_active.",
	Reason:   "While its condition holds, Claude is sent back to work again and again, until the ninth block is overridden. A hook that loops on purpose waives this rule.",
	Bad:      bashWith("Stop", "", "make test >&2 || exit 2"),
	Good:     bashWith("Stop", "", `[ "$(jq .stop_hook_active)" = true ] && exit 0`, "make test >&2 || exit 2"),
	Check: eachHandler(func(r reading) {
		if !isStop(r.Event.Name) || r.Async || r.code.Partial && len(r.code.Files) > 1 {
			return
		}
		blocks := r.blocks()
		if len(blocks) > 0 && !r.code.Mentions("stop_hook_active") && !r.code.Mentions("StopHookActive") {
			r.report(blocks[0].Span, fmt.Sprintf("this blocks %s without checking stop_hook_active, so Claude can be sent back to work in a loop", r.Event.Name),
				`exit 0 when stop_hook_active is true, or only warn, with "systemMessage"`)
		}
	}),
}

var swallowedError = &Rule{
	Name:     "swallowed-error",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A hook hides its own failure and exits 0.",
	Reason:   "A broken hook then looks just like one that found nothing wrong, and can stay broken for months.",
	Bad:      commandWith("PostToolUse", "Edit", "make lint 2>/dev/null || true"),
	Good:     commandWith("PostToolUse", "Edit", "make lint"),
	Check: eachHandler(func(r reading) {
		guards := r.Event.CanBlock() && len(r.blocks()) > 0
		for _, s := range r.code.Swallows {
			if !s.Broad || len(r.code.LostBlocks) > 0 {
				continue
			}
			const hint = "say on stderr what failed, and exit 1, which blocks nothing"
			if guards && (s.Input || s.Verdict) {
				r.report(s.Span, s.Text+" swallows errors, so when the guard fails the action goes ahead and nobody is told", hint)
			} else if s.Work {
				r.report(s.Span, s.Text+" swallows errors, so when the hook fails nobody is told", hint)
			}
		}
	}),
}
