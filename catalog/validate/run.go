package validate

import (
	"context"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/trial"
)

// Run executes the report's entries, as rba test does, and adds what that finds to their findings
// and checklists.
func (r *Report) Run(ctx context.Context, tester trial.Tester) error {
	results := map[*catalog.Entry]*Result{}
	var entries []*catalog.Entry
	for _, result := range r.Results {
		if result.Entry == nil && result.Handlers > 0 {
			result.noteNotRun()
		}
		if result.Entry == nil || len(result.Entry.Handlers) == 0 {
			continue
		}
		for _, each := range append([]*Result{result}, result.Includes...) {
			if results[each.Entry] == nil && !r.excluded.covers(each.Path) {
				results[each.Entry], entries = each, append(entries, each.Entry)
			}
		}
	}
	tested, err := tester.Run(ctx, entries)
	if err != nil {
		return err
	}
	for _, t := range tested {
		if result := results[t.Entry]; result != nil {
			result.takeIn(t)
		}
	}
	r.ran = true
	r.dropExcluded()
	return nil
}

// noteNotRun keeps a project's or a lone file's handlers from seeming to have passed a run.
func (r *Result) noteNotRun() {
	r.Findings = sortFindings(append(r.Findings, Finding{
		File: r.Path, Line: 1, Column: 1, Severity: Info, Rule: cannotRun.Name,
		Message: "not run: the handlers of " + r.Name + " were only read, since --run takes entries and plugins",
		Hint:    "rba try gives them one call; rba import makes entries of them, which can be run",
	}))
}

// takeIn turns an entry's test into findings, and settles the items whose trials all ran.
func (r *Result) takeIn(t *trial.Result) {
	s := entrySubject(t.Entry, false)
	s.loadFiles()
	report := func(rule *Rule, at Span, message, hint string, severity Severity) {
		p := Pass{Subject: &s, rule: rule, result: r}
		p.Report(at, message, hint).Severity = severity
		p.finish()
	}
	if t.Err != nil && len(r.Errors()) == 0 { // or else reading has most likely named the cause
		report(cannotRun, s.handlerSpan(claude.Registration{}), "it cannot be tested: "+t.Err.Error(),
			"mend that, then run rba test "+t.Entry.Name, Error)
	}
	for _, c := range t.Cases {
		if len(c.Problems) > 0 {
			report(failedCase, s.caseSpan(c), `the case "`+c.Name+`" fails: `+strings.Join(c.Problems, "; "),
				"mend the hook, or the case if the hook is right; rba test "+t.Entry.Name+" runs it again", Error)
		}
	}
	for _, verdict := range t.Trials {
		rule, _ := LookupRule(verdict.Name)
		if verdict.Status == trial.Waived {
			report(rule, s.handlerSpan(claude.Registration{}),
				"it is not shown that the hook "+verdict.Claim, verdict.Hint, Error)
		}
		for _, fault := range verdict.Faults {
			severity := Error
			if fault.Doubtful {
				severity = Warning
			}
			report(rule, s.handlerSpan(fault.Handler), fault.Message, verdict.Hint, severity)
		}
	}
	for _, untried := range t.Untried {
		report(cannotRun, s.handlerSpan(claude.Registration{}), "not run: "+untried, "try that in Claude Code itself", Info)
	}
	for _, verdict := range t.Trials {
		if t.Settles(verdict.Item) {
			r.unchecked[verdict.Item] = false
		}
	}
	r.Findings, r.Waived = sortFindings(r.Findings), sortFindings(r.Waived)
}

// handlerSpan returns the command of a handler, or else the whole file that lists handlers.
func (s *Subject) handlerSpan(r claude.Registration) Span {
	for _, h := range s.Handlers {
		if h.Event.Name == r.Event && h.Matcher == r.Matcher && h.Command == r.Handler.Command && h.If == r.Handler.If &&
			slices.Equal(h.Args, r.Handler.Args) {
			return h.Field("command")
		}
	}
	if len(s.EventMaps) > 0 {
		return s.EventMaps[0].File.Whole()
	}
	return (&File{Path: s.Dir}).Whole()
}

// caseSpan returns the first line of a case. One of an included hook is another entry's, so it is
// reported at the bundle.
func (s *Subject) caseSpan(c trial.CaseResult) Span {
	if c.Hook != "" || s.tests.file == nil {
		return s.handlerSpan(claude.Registration{})
	}
	return s.tests.file.lineFrom(c.Position)
}
