package validate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rba/rba/catalog"
)

// A Result is what was found in one subject.
type Result struct {
	Kind Kind
	Name string
	// Path is the subject's folder, spelled like the File of a finding.
	Path string
	// Entry is nil for a subject that is not one.
	Entry *catalog.Entry
	// Handlers counts those that were checked.
	Handlers int
	// Findings are sorted by place. Those that the author waived are in Waived instead.
	Findings, Waived []Finding
	// Includes are the results of a bundle's standalone hooks.
	Includes []*Result

	// bounds is the folder outside which a fix may not write.
	bounds string
	// unread is set when the one file that was asked about plays no part in the subject.
	unread    bool
	waivers   []waiver
	unchecked [len(items)]bool
}

func (r *Result) add(f Finding, at Span) {
	if f.Waiver = r.reasonToWaive(f, at); f.Waiver != "" {
		r.Waived = append(r.Waived, f)
	} else {
		r.Findings = append(r.Findings, f)
	}
}

// Errors returns the findings that are errors, those of a bundle's hooks too.
func (r *Result) Errors() []Finding {
	found := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Severity != Error })
	for _, hook := range r.Includes {
		found = append(found, hook.Errors()...)
	}
	return found
}

// Dropped returns the findings for which the client would ignore a whole file.
func (r *Result) Dropped() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.DropsFile })
}

// AsError returns findings as one error with a line and a hint for each, or nil when there are none.
func AsError(findings []Finding) error {
	var all []error
	for _, f := range findings {
		all = append(all, fmt.Errorf("%s\n  hint: %s", f, f.Hint))
	}
	return errors.Join(all...)
}

// A Report is the results of one run, in the order of their paths.
type Report struct {
	Results []*Result

	// paths are those that were asked for, made absolute, and ran is set once [Report.Run] has been.
	paths    []string
	excluded exclusion
	ran      bool
}

// Findings returns the findings of all results, sorted by place.
func (r *Report) Findings() []Finding {
	return r.collect(func(result *Result) []Finding { return result.Findings })
}

// Waived returns the waived findings of all results, sorted by place.
func (r *Report) Waived() []Finding {
	return r.collect(func(result *Result) []Finding { return result.Waived })
}

func (r *Report) collect(of func(*Result) []Finding) []Finding {
	all := []Finding{}
	for _, result := range r.Results {
		all = append(all, of(result)...)
	}
	return sortFindings(all)
}

// Fails reports whether there is an error or, when strict, a warning.
func (r *Report) Fails(strict bool) bool { return AnyFails(r.Findings(), strict) }
