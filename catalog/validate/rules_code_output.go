package validate

import (
	"fmt"
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

const denial = `echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "Run it from the pipeline."}}'`

var denyingGuard = guardWith("PreToolUse", denial)

// answers returns the JSON objects that the handler prints for the client.
func (r reading) answers(yield func(*source.Print) bool) {
	for _, print := range r.code.Prints {
		if print.JSON != nil && print.Stream == source.Stdout && !yield(print) {
			return
		}
	}
}

// isAnswer holds for JSON that is meant to have an effect, as opposed to data.
func isAnswer(print *source.Print) bool {
	return print.JSON.Get("hookSpecificOutput") != nil || print.JSON.Get("decision").CanBe(`"block"`) || print.JSON.Get("systemMessage") != nil
}

var wrongOutputShape = &Rule{
	Name:     "wrong-output-shape",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook answers in JSON that Claude Code ignores or rejects.",
	Reason:   "A field in the wrong place is ignored in silence. A null, an unknown value or a wrong hookEventName voids the whole answer, a refusal included.",
	Bad:      guardWith("PreToolUse", `echo '{"permissionDecision": "deny", "permissionDecisionReason": "Run it from the pipeline."}'`),
	Good:     denyingGuard,
	Check: eachKnownEvent(func(r reading) {
		for print := range r.answers {
			// A script for several events or clients may choose its answer in a way that reading does not follow.
			shared := slices.ContainsFunc(r.siblings(print.Span), func(h *Handler) bool { return h.Event.Name != r.Event.Name })
			r.checkTopLevel(print.JSON)
			if specific := print.JSON.Get("hookSpecificOutput"); specific != nil && specific.Members != nil && (!shared || !print.Conditional) {
				r.checkSpecific(specific)
			}
		}
	}),
}

func (r reading) checkTopLevel(answer *source.Member) {
	top, specific := claude.OutputFields(r.Event.Name)
	wrap := fmt.Sprintf(`put it in "hookSpecificOutput", beside "hookEventName": %q`, r.Event.Name)
	for _, member := range answer.Members {
		switch meant, near := suggest.Closest(member.Key, slices.Concat(top, specific)); {
		case member.Key == "decision" && r.Event.Name == sdk.PermissionRequest && member.Members != nil,
			member.Key == "behavior" && r.Event.Name == sdk.PermissionRequest:
			r.report(member.Span, "this decision is outside hookSpecificOutput, so it decides nothing", denyPermissionHint)
		case slices.Contains(top, member.Key):
			r.checkValues(member, false)
		case r.printsNested(meant):
		case member.Key == "permissionDecisionReason" && answer.Get("permissionDecision") != nil:
		case slices.Contains(specific, member.Key):
			r.report(member.Span, fmt.Sprintf("%q is at the top level, where Claude Code ignores it in silence", member.Key), wrap)
		case member.Key == "permissionDecision" || member.Key == "additionalContext":
			r.report(member.Span, fmt.Sprintf("%s takes no %q, so it is ignored in silence", r.Event.Name, member.Key), r.answerHint()).Severity = Warning
		case near && answer.Get(meant) == nil && (r.code.Mentions(member.Key) || !r.Event.StdoutToClaude):
			r.report(member.Span, fmt.Sprintf("Claude Code ignores %q in silence", member.Key), fmt.Sprintf("write %q", meant)).Severity = Warning
		case (member.Key == "context" || member.Key == "message") && len(answer.Members) == 1 && !answer.Open && len(r.blocks()) == 0:
			r.report(member.Span, fmt.Sprintf("Claude Code knows no %q, so nobody reads this", member.Key),
				`write "systemMessage" for the user, or "additionalContext" in "hookSpecificOutput" for Claude`).Severity = Warning
		case isMadeUpRefusal(member) && len(r.blocks()) == 0 && r.Event.CanBlock():
			r.report(member.Span, fmt.Sprintf("Claude Code knows no %q, so this answer blocks nothing", member.Key), r.answerHint()).Severity = Warning
		}
	}
}

// printsNested reports whether some answer has a field in its right place, which makes other spellings a provision for other clients.
func (r reading) printsNested(field string) bool {
	return slices.ContainsFunc(r.code.Prints, func(p *source.Print) bool { return p.JSON.Get("hookSpecificOutput", field) != nil })
}

func isMadeUpRefusal(member *source.Member) bool {
	switch member.Key {
	case "block", "blocked", "deny":
		return member.CanBe("true")
	case "allow", "allowed", "approve", "approved":
		return member.CanBe("false")
	case "action", "permission", "result", "status", "behavior":
		return member.CanBe(`"block"`) || member.CanBe(`"deny"`)
	}
	return false
}

func (r reading) answerHint() string {
	switch {
	case r.Event.Name == sdk.PreToolUse:
		return `to refuse, print {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "…"}}`
	case r.Event.Name == sdk.PermissionRequest:
		return "to refuse, " + denyPermissionHint
	case r.Event.Exit2 != claude.NoEffect:
		return `to refuse, print {"decision": "block", "reason": "…"}; to let it pass, print nothing`
	}
	return `to tell the user, print {"systemMessage": "…"}`
}

func (r reading) checkValues(member *source.Member, specific bool) {
	for _, choice := range member.Choices {
		err := claude.CheckOutputField(r.Event.Name, specific, member.Key, choice.JSON)
		// Go leaves out an empty field with omitempty, and a null among other values is usually tested for.
		if err == nil || choice.JSON == `""` || choice.JSON == "null" && (member.Open || len(member.Choices) > 1) {
			continue
		}
		hint := r.answerHint()
		if choice.JSON == "null" {
			hint = "leave the field out"
		}
		f := r.report(member.Span, fmt.Sprintf("%v, so Claude Code rejects the whole answer", err), hint)
		if choice.JSON == `"allow"` || choice.JSON == `"continue"` {
			f.Severity = Warning // the action goes ahead, as it was meant to, with a notice
		}
	}
}

func (r reading) checkSpecific(object *source.Member) {
	_, fields := claude.OutputFields(r.Event.Name)
	name, right := object.Get("hookEventName"), fmt.Sprintf("%q", r.Event.Name)
	switch {
	case len(fields) == 0:
		r.report(object.Span, fmt.Sprintf("%s takes no hookSpecificOutput, so Claude Code rejects the whole answer", r.Event.Name), r.answerHint())
		return
	case name == nil && !object.Open:
		r.report(object.Span, "hookSpecificOutput lacks hookEventName, so Claude Code rejects the whole answer", `add "hookEventName": `+right)
	case name != nil && !name.Open && !name.CanBe(right):
		r.report(name.Span, fmt.Sprintf("hookEventName is %s but the event is %s, so Claude Code rejects the whole answer", name.Choices[0].JSON, r.Event.Name), "write "+right)
		return
	}
	for _, member := range object.Members {
		switch {
		case member.Key == "decision" && r.Event.Name == sdk.PermissionRequest && len(member.Choices) > 0:
			r.report(member.Span, "this decision must be an object, so Claude Code rejects the whole answer", denyPermissionHint)
		case slices.Contains(fields, member.Key):
			r.checkValues(member, true)
		case member.Key == "decision" || member.Key == "permissionDecision":
			if !slices.ContainsFunc(r.blocks(), func(b block) bool { return b.byExit }) {
				r.report(member.Span, fmt.Sprintf("%s takes no %q in hookSpecificOutput, so it decides nothing", r.Event.Name, member.Key), r.answerHint())
			}
		case member.Key == "additionalContext" || member.Key == "systemMessage":
			r.report(member.Span, fmt.Sprintf("%s takes no %q in hookSpecificOutput, so nobody reads it", r.Event.Name, member.Key),
				`to tell the user, print "systemMessage" at the top level`).Severity = Warning
		}
	}
}

var unparsedAnswer = &Rule{
	Name:     "unparsed-answer",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook's JSON answer is not all of its stdout.",
	Reason:   "Claude Code reads an answer only from a stdout that holds one JSON object and nothing else. Otherwise the action goes ahead, with no notice.",
	Bad:      guardWith("PreToolUse", `echo "Checking"; `+denial),
	Good:     guardWith("PreToolUse", `echo "Checking" >&2; `+denial),
	Check: eachHandler(func(r reading) {
		isText := func(p *source.Print) bool { return p.Stream == source.Stdout && p.IsPlain() }
		const mixed, moveText = "this text shares stdout with the JSON answer, so Claude Code does not read that as an answer", "print the text to stderr"
		for _, print := range r.code.Prints {
			switch {
			case isText(print) && slices.ContainsFunc(print.After, func(p *source.Print) bool { return p.Stream == source.Stdout && isAnswer(p) }):
				r.report(print.Span, mixed, moveText)
			case !isAnswer(print):
			case print.Stream == source.Stderr:
				r.reportAnswerOnStderr(print)
			case print.Unencoded && (!print.Conditional || !r.code.Mentions("stringify") && !r.code.Mentions("dumps")):
				r.report(print.Span, "this prints an object in the language's own notation, which is not JSON, so the answer is lost", "encode it as JSON first")
			default:
				if i := slices.IndexFunc(print.After, isText); i >= 0 {
					r.report(print.After[i].Span, mixed, moveText)
				}
			}
		}
	}),
}

func (r reading) reportAnswerOnStderr(print *source.Print) {
	if slices.ContainsFunc(r.code.Prints, func(p *source.Print) bool { return p.Stream == source.Stdout && isAnswer(p) }) {
		return // a copy for the log
	}
	if slices.ContainsFunc(r.code.Exits, func(e source.Exit) bool { return e.Code == 2 && slices.Contains(e.Prints, print) }) {
		r.report(print.Span, "JSON on stderr is not read as an answer, so Claude gets it as raw text", "print the reason alone, or print the JSON to stdout").Severity = Warning
	} else {
		r.report(print.Span, "JSON on stderr is not read as an answer, so it has no effect", "print it to stdout")
	}
}

var haltAsBlock = &Rule{
	Name:     "halt-as-block",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  `A hook answers a tool call with "continue": false alone.`,
	Reason:   "That ends Claude's turn, but the tool still runs first.",
	Bad:      guardWith("PreToolUse", `echo '{"continue": false, "stopReason": "Run it from the pipeline."}'`),
	Good:     denyingGuard,
	Check: eachHandler(func(r reading) {
		for print := range r.answers {
			blocks := func(e source.Exit) bool { return e.Code == 2 && slices.Contains(e.Prints, print) }
			if halt := print.JSON.Get("continue"); r.Event.Name == sdk.PreToolUse && halt.CanBe("false") && !denies(print) && !slices.ContainsFunc(r.code.Exits, blocks) {
				r.report(halt.Span, `"continue": false ends the turn but does not block, so the tool still runs`, r.answerHint())
			}
		}
	}),
}

var blanketAllow = &Rule{
	Name:     "blanket-allow",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  `A hook answers "allow" to whatever it does not object to.`,
	Reason:   `"allow" skips the user's permission prompt, so the hook approves every call that its author did not think of.`,
	Bad:      bashWith("PreToolUse", "Bash", `echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}'`),
	Good:     denyingGuard,
	Check: eachHandler(func(r reading) {
		for print := range r.answers {
			specific := print.JSON.Get("hookSpecificOutput")
			for _, verdict := range []*source.Member{specific.Get("permissionDecision"), specific.Get("decision", "behavior"), print.JSON.Get("decision")} {
				blanket := func(c source.Choice) bool {
					return !c.Affirmed && (c.JSON == `"allow"` && verdict != print.JSON.Get("decision") || c.JSON == `"approve"`)
				}
				if verdict != nil && slices.ContainsFunc(verdict.Choices, blanket) && (!print.Conditional || len(r.blocks()) > 0) && r.decidesOnRiskyTools() {
					r.report(verdict.Span, "this approves every call that the hook does not object to, which skips the user's permission prompt", "print nothing when there is no objection")
				}
			}
		}
	}),
}

func (r reading) decidesOnRiskyTools() bool {
	matcher, err := claude.ParseMatcher(r.Event.Name, r.Matcher)
	return err == nil && r.If == "" && (r.Event.Name == sdk.PreToolUse || r.Event.Name == sdk.PermissionRequest) &&
		slices.ContainsFunc([]string{"Bash", "Write", "Edit"}, matcher.Matches)
}

var unseenOutput = &Rule{
	Name:     "unseen-output",
	Severity: Warning,
	Item:     ReadsStdin,
	Summary:  "A Stop hook warns by printing plain text.",
	Reason:   "On Stop, plain stdout is shown to nobody, not even in the detailed transcript.",
	Bad:      commandWith("Stop", "", `echo "Remember to commit."`),
	Good:     commandWith("Stop", "", `echo '{"systemMessage": "Remember to commit."}'`),
	Check: eachHandler(func(r reading) {
		if !isStop(r.Event.Name) || slices.ContainsFunc(r.code.Prints, isAnswer) {
			return
		}
		for _, print := range r.code.Prints {
			beforeFailure := func(e source.Exit) bool { return e.Code > 0 && slices.Contains(e.Prints, print) }
			shown := func(h *Handler) bool { return h.Event.StdoutToClaude }
			if print.Stream != source.Stdout || !print.IsPlain() || slices.ContainsFunc(r.code.Exits, beforeFailure) || slices.ContainsFunc(r.siblings(print.Span), shown) {
				continue
			}
			f := r.report(print.Span, fmt.Sprintf("plain stdout on %s is shown to nobody", r.Event.Name), `print {"systemMessage": "…"} to tell the user`)
			isWarning := hasPhrase(print.Text, "warn", "remember", "remind", "forget", "please", "should", "uncommitted", "⚠", "you ", "fail", "consider")
			if !isWarning && len(r.code.Writes)+len(r.blocks()) > 0 {
				f.Severity = Info // a note on work that is done anyway
			}
			return
		}
	}),
}
