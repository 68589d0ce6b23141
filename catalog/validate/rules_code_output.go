package validate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

// denial returns the lines of a command that refuses in JSON. The indented lines go between its braces.
func denial(members ...string) []string {
	return []string{"jq -n '{", "  " + strings.Join(members, ",\n    "), "}'"}
}

var (
	soundDenial  = denial(`decision: "block"`, `reason: "Use the pipeline."`)
	denyingGuard = guardWith("PreToolUse", soundDenial...)
)

// answers returns the JSON objects that the handler prints for the client.
func (r reading) answers(yield func(*source.Print) bool) {
	for _, print := range r.code.Prints {
		if print.JSON != nil && print.Stream == source.Stdout && !yield(print) {
			return
		}
	}
}

var isAnswer = (*source.Print).IsAnswer

var wrongOutputShape = &Rule{
	Name:     "wrong-output-shape",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook answers in JSON that Claude Code ignores or rejects.",
	Reason: "A field in the wrong place is ignored in silence. A null, an unknown value or a wrong " +
		"hookEventName voids the whole answer, a refusal included.",
	Bad:  guardWith("PreToolUse", denial(`decision: "deny"`, `reason: "Use the pipeline."`)...),
	Good: denyingGuard,
	Check: eachKnownEvent(func(r reading) {
		for print := range r.answers {
			r.checkTopLevel(print)
			if specific := print.JSON.Get("hookSpecificOutput"); specific != nil && specific.Members != nil {
				r.checkSpecific(print, specific)
			}
		}
	}),
}

// reportShape reports a fault in an answer. It is an error only if it is certain to cost the hook its effect.
func (r reading) reportShape(print *source.Print, at *source.Member, message, hint string) *Finding {
	f := r.report(at.Span, message, hint)
	// An answer beside sound ones, under a test of something other than the event, may be for another client.
	isSound := func(p *source.Print) bool { return p != print && p.Stream == source.Stdout && r.isSoundAnswer(p) }
	switch {
	case print.Conditional && print.Cause == source.Other && slices.ContainsFunc(r.code.Prints, isSound):
		f.Severity = Info
	case print.OnError && !isMadeUpRefusal(at):
		f.Severity = Info // the hook has failed anyway
	case r.code.Partial && (at.Optional || print.Conditional), print.OnError:
		f.Severity = Warning
	}
	return f
}

// isSoundAnswer holds for an answer with hookSpecificOutput for this event, or one that refuses.
func (r reading) isSoundAnswer(print *source.Print) bool {
	name := print.JSON.Get("hookSpecificOutput", "hookEventName")
	return denies(print) || name.CanBe(strconv.Quote(string(r.Event.Name)))
}

func (r reading) checkTopLevel(print *source.Print) {
	top, specific := claude.OutputFields(r.Event.Name)
	answer := print.JSON
	for _, member := range answer.Members {
		meant, isNear := suggest.Closest(member.Key, slices.Concat(top, specific))
		isDecision := member.Key == "behavior" || (member.Key == "decision" && member.Members != nil)
		switch {
		case isDecision && r.Event.Name == sdk.PermissionRequest:
			r.reportShape(print, member, "this decision is outside hookSpecificOutput, so it decides nothing",
				denyPermissionHint)
		case slices.Contains(top, member.Key):
			r.checkValues(print, member, false)
		case r.printsNested(meant):
		case member.Key == "permissionDecisionReason" && answer.Get("permissionDecision") != nil:
		case slices.Contains(specific, member.Key):
			f := r.reportShape(print, member,
				fmt.Sprintf("%q is at the top level, where Claude Code ignores it in silence", member.Key),
				fmt.Sprintf(`put it in "hookSpecificOutput", beside "hookEventName": %q`, r.Event.Name))
			if r.blocksBeside(print) || isOnly(member, `"allow"`) {
				f.atMostWarning()
			}
		case member.Key == "permissionDecision" || member.Key == "additionalContext":
			message := fmt.Sprintf("%s takes no %q, so it is ignored in silence", r.Event.Name, member.Key)
			r.reportShape(print, member, message, r.answerHint()).atMostWarning()
		case member.Optional && r.code.Partial:
		case isNear && answer.Get(meant) == nil:
			message := fmt.Sprintf("Claude Code ignores %q in silence", member.Key)
			r.reportShape(print, member, message, fmt.Sprintf("write %q", meant)).atMostWarning()
		default:
			r.checkMadeUpKey(print, member)
		}
	}
}

// checkMadeUpKey looks at a key that the client does not know, in an answer that has no other effect.
func (r reading) checkMadeUpKey(print *source.Print, member *source.Member) {
	if isAnswer(print) || print.JSON.Open || r.blocksBeside(print) {
		return
	}
	switch {
	case isMadeUpRefusal(member) && r.Event.CanBlock() && !r.isGuard():
		message := fmt.Sprintf("Claude Code knows no %q, so this guard can never block", member.Key)
		r.reportShape(print, member, message, r.answerHint())
	case isMessage(member) && r.isWholePoint(print) && !slices.ContainsFunc(print.JSON.Members, isMadeUpRefusal):
		message := fmt.Sprintf("Claude Code knows no %q, so nobody reads this", member.Key)
		r.reportShape(print, member, message, r.tellHint()).atMostWarning()
	}
}

// blocksBeside reports whether an exit 2 follows some output.
func (r reading) blocksBeside(print *source.Print) bool {
	follows := func(e source.Exit) bool { return e.Code == 2 && slices.Contains(e.Prints, print) }
	return slices.ContainsFunc(r.code.Exits, follows)
}

func isOnly(member *source.Member, json string) bool {
	return !member.Open && !slices.ContainsFunc(member.Choices, func(c source.Choice) bool { return c.JSON != json })
}

// printsNested reports whether some answer has a field in its right place, which makes other spellings
// a provision for other clients.
func (r reading) printsNested(field string) bool {
	hasIt := func(p *source.Print) bool { return p.JSON.Get("hookSpecificOutput", field) != nil }
	return slices.ContainsFunc(r.code.Prints, hasIt)
}

// isMadeUpRefusal holds for a member that has one of the client's verdicts as its value, or is a switch for one.
func isMadeUpRefusal(member *source.Member) bool {
	switch member.Key {
	case "block", "blocked", "deny":
		return member.CanBe("true")
	case "allow", "allowed", "approve", "approved":
		return member.CanBe("false")
	}
	return member.CanBe(`"block"`) || member.CanBe(`"deny"`)
}

func (r reading) answerHint() string {
	switch {
	case r.Event.Name == sdk.PreToolUse:
		return `to refuse, print {"hookSpecificOutput": {"hookEventName": "PreToolUse", ` +
			`"permissionDecision": "deny", "permissionDecisionReason": "…"}}`
	case r.Event.Name == sdk.PermissionRequest:
		return "to refuse, " + denyPermissionHint
	case r.Event.Exit2 != claude.NoEffect:
		return `to refuse, print {"decision": "block", "reason": "…"}; to let it pass, print nothing`
	}
	return `to tell the user, print {"systemMessage": "…"}`
}

func (r reading) checkValues(print *source.Print, member *source.Member, specific bool) {
	for _, choice := range member.Choices {
		err := claude.CheckOutputField(r.Event.Name, specific, member.Key, choice.JSON)
		// Go leaves out an empty field with omitempty, and a null among other values is usually tested for.
		mayBeLeftOut := choice.JSON == `""` || (choice.JSON == "null" && (member.Optional || !isOnly(member, "null")))
		if err == nil || mayBeLeftOut {
			continue
		}
		hint := r.answerHint()
		if choice.JSON == "null" {
			hint = "leave the field out"
		}
		f := r.reportShape(print, member, fmt.Sprintf("%v, so Claude Code rejects the whole answer", err), hint)
		if choice.JSON == `"allow"` || choice.JSON == `"continue"` || r.blocksBeside(print) {
			f.atMostWarning() // the action fares as it was meant to
		}
	}
}

func (r reading) checkSpecific(print *source.Print, object *source.Member) {
	const rejected = ", so Claude Code rejects the whole answer"
	_, fields := claude.OutputFields(r.Event.Name)
	name, right := object.Get("hookEventName"), strconv.Quote(string(r.Event.Name))
	// A script for several events may choose its answer by something other than the event's name.
	isForOther := func(h *WrittenHandler) bool { return h.Event.Name != r.Event.Name }
	if print.Conditional && slices.ContainsFunc(r.siblings(print.Span), isForOther) && !name.CanBe(right) {
		return
	}
	var f *Finding
	switch {
	case len(fields) == 0:
		f = r.reportShape(print, object, string(r.Event.Name)+" takes no hookSpecificOutput"+rejected, r.answerHint())
	case name == nil && !object.Open:
		f = r.reportShape(print, object, "hookSpecificOutput lacks hookEventName"+rejected, `add "hookEventName": `+right)
	case name != nil && !name.Open && !name.CanBe(right):
		message := fmt.Sprintf("hookEventName is %s but the event is %s", name.Choices[0].JSON, r.Event.Name)
		f = r.reportShape(print, name, message+rejected, "write "+right)
	default:
		for _, member := range object.Members {
			r.checkSpecificMember(print, member, fields)
		}
	}
	if f != nil && r.blocksBeside(print) {
		f.atMostWarning()
	}
}

func (r reading) checkSpecificMember(print *source.Print, member *source.Member, fields []string) {
	notTaken := fmt.Sprintf("%s takes no %q in hookSpecificOutput", r.Event.Name, member.Key)
	switch {
	case member.Key == "decision" && r.Event.Name == sdk.PermissionRequest && len(member.Choices) > 0:
		r.reportShape(print, member, "this decision must be an object, so Claude Code rejects the whole answer",
			denyPermissionHint)
	case slices.Contains(fields, member.Key):
		r.checkValues(print, member, true)
	case member.Key == "decision" || member.Key == "permissionDecision":
		if r.blocksBeside(print) || print.JSON.Get("decision") != nil || !isMadeUpRefusal(member) {
			return
		}
		if f := r.reportShape(print, member, notTaken+", so it decides nothing", r.answerHint()); !r.Event.CanBlock() {
			f.atMostWarning() // nothing could be prevented here anyway
		}
	case isMessage(member) && len(print.JSON.Members) == 1 && !r.hasEffect(print, fields),
		member.Key == "additionalContext", member.Key == "systemMessage" && print.JSON.Get("systemMessage") == nil:
		r.reportShape(print, member, notTaken+", so nobody reads it", r.tellHint()).atMostWarning()
	}
}

// hasEffect reports whether an answer's hookSpecificOutput has any of the fields that the event takes.
func (r reading) hasEffect(print *source.Print, fields []string) bool {
	return slices.ContainsFunc(fields, func(key string) bool { return print.JSON.Get("hookSpecificOutput", key) != nil })
}

var unparsedAnswer = &Rule{
	Name:     "unparsed-answer",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A hook's JSON answer is not all of its stdout.",
	Reason: "Claude Code reads an answer only from a stdout that holds one JSON object and nothing else. " +
		"Otherwise the action goes ahead, with no notice.",
	Bad:  guardWith("PreToolUse", append([]string{`echo "Checking"`}, soundDenial...)...),
	Good: guardWith("PreToolUse", append([]string{`echo "Checking" >&2`}, soundDenial...)...),
	Check: eachHandler(func(r reading) {
		isText := func(p *source.Print) bool { return p.Stream == source.Stdout && p.IsPlain() }
		answers := func(p *source.Print) bool { return p.Stream == source.Stdout && isAnswer(p) }
		const mixed = "this text shares stdout with the JSON answer, so Claude Code does not read that as an answer"
		const moveText = "print the text to stderr"
		for _, print := range r.code.Prints {
			switch {
			case isText(print) && slices.ContainsFunc(print.After, answers):
				r.report(print.Span, mixed, moveText)
			case !isAnswer(print):
			case print.Stream == source.Stderr:
				r.reportAnswerOnStderr(print)
			case print.Unencoded && print.Cause != source.Other: // after a test of its type, it is no object
				r.report(print.Span,
					"this prints an object in the language's own notation, which is not JSON, so the answer is lost",
					"encode it as JSON first")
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
	if r.blocksBeside(print) {
		r.report(print.Span, "JSON on stderr is not read as an answer, so Claude gets it as raw text",
			"print the reason alone, or print the JSON to stdout").Severity = Warning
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
	Bad:      guardWith("PreToolUse", denial(`continue: false`, `stopReason: "Use the pipeline."`)...),
	Good:     denyingGuard,
	Check: eachHandler(func(r reading) {
		for print := range r.answers {
			halt := print.JSON.Get("continue")
			if r.Event.Name != sdk.PreToolUse || !halt.CanBe("false") || denies(print) || r.blocksBeside(print) {
				continue
			}
			f := r.report(halt.Span, `"continue": false ends the turn but does not block, so the tool still runs`,
				r.answerHint())
			if !r.isGuard() && !r.code.Partial && print.Matched {
				f.Severity = Error // it is the guard's only refusal
			}
		}
	}),
}

var blanketAllow = &Rule{
	Name:     "blanket-allow",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  `A hook answers "allow" to whatever it does not object to.`,
	Reason: `"allow" skips the user's permission prompt, so the hook approves every call that its author ` +
		`did not think of. On PermissionRequest it is an info, as such a hook is often meant to answer every prompt.`,
	Bad:  bashWith("PreToolUse", "Bash", denyingGuard[1].Text+`jq -n '{decision: "approve"}'`),
	Good: denyingGuard,
	Check: eachHandler(func(r reading) {
		for print := range r.answers {
			specific := print.JSON.Get("hookSpecificOutput")
			// A conditional approval is a blanket one only as the last resort of a guard.
			isSelective := print.Conditional && (print.Found() || len(r.blocks()) == 0)
			if isSelective || !r.decidesOnRiskyTools() {
				continue
			}
			r.checkApproval(specific.Get("permissionDecision"), `"allow"`)
			r.checkApproval(specific.Get("decision", "behavior"), `"allow"`)
			r.checkApproval(print.JSON.Get("decision"), `"approve"`)
		}
	}),
}

func (r reading) checkApproval(verdict *source.Member, approval string) {
	isBlanket := func(c source.Choice) bool { return c.JSON == approval && !c.Matched }
	if verdict == nil || !slices.ContainsFunc(verdict.Choices, isBlanket) {
		return
	}
	f := r.report(verdict.Span,
		"this approves every call that the hook does not object to, which skips the user's permission prompt",
		"print nothing when there is no objection")
	if r.Event.Name == sdk.PermissionRequest {
		f.Severity = Info
	}
}

func (r reading) decidesOnRiskyTools() bool {
	matcher, err := claude.ParseMatcher(r.Event.Name, r.Matcher)
	return err == nil && r.If == "" && (r.Event.Name == sdk.PreToolUse || r.Event.Name == sdk.PermissionRequest) &&
		slices.ContainsFunc([]string{"Bash", "Write", "Edit"}, matcher.Matches)
}
