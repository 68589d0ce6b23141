package validate

import (
	"cmp"

	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// One rule reports at most mostFindings in one subject, so that a huge file cannot flood the report.
// They are merged from at most mostPlaces.
const mostFindings, mostPlaces = 100, 1000

// A Pass is one rule's look at one subject.
type Pass struct {
	*Subject

	rule     *Rule
	rules    []*Rule
	result   *Result
	findings []*Finding
	spans    []Span
}

// Report adds a finding. The message gives the fact and its consequence, and the hint what to do;
// neither starts with a capital or ends with a stop. The rule may go on to set the finding's Fix
// or Severity.
func (p *Pass) Report(at Span, message, hint string) *Finding {
	return p.ReportCause(message, at, message, hint)
}

// ReportCause is Report for a mistake that may be made in several places. The findings in one file that
// have the same cause become one, whose hint lists the other lines.
func (p *Pass) ReportCause(cause string, at Span, message, hint string) *Finding {
	f := &Finding{Severity: p.rule.Severity, Rule: p.rule.Name, Item: p.rule.Item, Message: message, Hint: hint}
	f.cause = cause
	if !p.full() {
		p.findings, p.spans = append(p.findings, f), append(p.spans, at)
	}
	return f
}

// full reports whether further findings would be left out, so that a rule need not work them out.
func (p *Pass) full() bool { return len(p.findings) >= mostPlaces }

// NotChecked says that reading cannot settle these items, as when a handler runs a program whose
// code is not here. The checklist then shows them as not run.
func (p *Pass) NotChecked(items ...Item) {
	for _, item := range items {
		p.result.unchecked[item] = true
	}
}

// finish gives the findings their places, and hands them to the result.
func (p *Pass) finish() {
	const longestMessage = 500
	if len(p.findings) == 0 {
		return
	}
	var wanted []placed
	for _, found := range p.distinct() {
		f, at := found.Finding, found.at
		at.End = min(max(at.End, 0), len(at.File.Data))
		at.Start = min(max(at.Start, 0), at.End)
		if !p.wants(at.File) {
			continue
		}
		start := at.File.position(at.Start)
		f.File, f.Line, f.Column, f.Excerpt = p.osPath(at.File.Path), start.Line, start.Column, at.excerpt()
		if at.End > 0 {
			f.Code = at.code()
			end := at.File.position(at.End)
			f.EndLine, f.EndColumn = end.Line, end.Column
		}
		f.Message = textfile.Clip(secret.Mask(f.Message), longestMessage)
		f.Hint = textfile.Clip(secret.Mask(f.Hint), 2*longestMessage)
		if f.Fix != nil {
			f.Fix = new(*f.Fix) // a rule may give one fix to several findings
			f.Fix.File = p.osPath(cmp.Or(f.Fix.File, at.File.Path))
			for i, also := range f.Fix.Also {
				f.Fix.Also[i].File = p.osPath(also.File)
			}
		}
		wanted = append(wanted, placed{f, at})
	}
	for _, f := range p.merge(wanted) {
		p.result.add(*f.Finding, f.at)
	}
}
