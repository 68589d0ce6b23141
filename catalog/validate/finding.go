package validate

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
)

// A Severity says how much a finding matters.
type Severity string

const (
	// Error means that a hook will not load, fire or block, is unsafe, or lacks required metadata.
	Error Severity = "error"
	// Warning means that it may fail, or falls short of the standard.
	Warning Severity = "warning"
	// Info is worth knowing, and fails nothing.
	Info Severity = "info"
)

// A Finding is what a rule reports.
type Finding struct {
	// File is an absolute path, or one within the file system of a catalog that is not on disk.
	File string `json:"file"`
	// Line and Column count from 1, and columns count characters.
	Line     int      `json:"line"`
	Column   int      `json:"column"`
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	// Message gives the fact and its consequence, and Hint what to do.
	Message string `json:"message"`
	Hint    string `json:"hint"`
	// Waiver is the reason that the author gave for waiving the rule.
	Waiver string `json:"waiver,omitempty"`
	// DropsFile is set when the client ignores the whole file for this fault.
	DropsFile bool `json:"dropsFile,omitempty"`

	// EndLine and EndColumn are just past the place, or 0 when it is the whole file.
	EndLine, EndColumn int     `json:"-"`
	Excerpt            Excerpt `json:"-"`
	// Code is the text that the finding is about, without its layout, or "" when that is a whole file or object.
	Code string `json:"-"`
	// Repeats are the findings of the same cause, further on, that this one stands for.
	Repeats []Finding `json:"-"`
	// Item is the item of the checklist that it bears on, if any.
	Item Item `json:"-"`
	// Fix is nil unless the repair is mechanical.
	Fix *Fix `json:"-"`

	// cause is what it shares with the findings that it is merged with.
	cause string
	// ofCode is set for a finding about code, which many handlers and paths may lead to.
	ofCode bool
}

// String gives the finding in one line, as a compiler would.
func (f Finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s: %s [%s]", f.File, f.Line, f.Column, f.Severity, f.Message, f.Rule)
}

// places returns the finding and each of its repeats, as findings that stand alone.
func (f Finding) places() []Finding {
	places := append([]Finding{f}, f.Repeats...)
	places[0].Repeats = nil
	return places
}

// AnyFails reports whether there is an error or, when strict, a warning.
func AnyFails(findings []Finding, strict bool) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool {
		isWarning := f.Severity == Warning
		return f.Severity == Error || (strict && isWarning)
	})
}

// A Fix repairs one file.
type Fix struct {
	// Edits must not overlap. They apply to the file of the finding, unless File is set.
	Edits []Edit
	// File is a path in the subject's file system. It is made if it is missing.
	File string
	// Mode, unless it is 0, becomes the file's permissions.
	Mode fs.FileMode
	// Remove deletes the file.
	Remove bool
	// Also repairs further files, each of which it names.
	Also []Fix
}

// An Edit replaces the bytes from Start to End.
type Edit struct {
	Start, End int
	Text       string
}

// sortFindings orders findings by place, and drops those that repeat.
func sortFindings(findings []Finding) []Finding {
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortFunc(findings, compare)
	return slices.CompactFunc(findings, func(a, b Finding) bool { return compare(a, b) == 0 })
}
