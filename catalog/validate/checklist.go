package validate

import (
	"slices"

	"github.com/rba/rba/catalog/trial"
)

// An Item is a number on the standard's checklist.
type Item int

// The items of the checklist.
const (
	ReadsStdin Item = iota + 1
	NarrowMatchers
	QuotesInput
	FastAndIdempotent
	BlocksClearly
	HasMetadata
	Documented
	WritesInside
)

var items = [...]struct{ label, title string }{
	ReadsStdin:        {"contract", "Reads JSON on stdin and uses the documented exit codes"},
	NarrowMatchers:    {"matchers", "Matchers are as narrow as they can be"},
	QuotesInput:       {"quoting", "Runs no untrusted input unquoted"},
	FastAndIdempotent: {"speed", "Idempotent, and done in under a second"},
	BlocksClearly:     {"blocking", "Where it means to block, it does so with an actionable message"},
	HasMetadata:       {"metadata", "Has a name, a description, and a facet or the mark of a primitive"},
	Documented:        {"docs", "Documents its event, matcher, purpose, side effects and how to disable it"},
	WritesInside:      {"writes", "Writes nothing outside the project without confirmation"},
}

// Label names the item in a word.
func (i Item) Label() string { return items[i].label }

// Title states the item as the standard does.
func (i Item) Title() string { return items[i].title }

// A Status is how a subject fared on an item.
type Status = trial.Status

// The statuses.
const (
	Passed = trial.Passed
	NotRun = trial.NotRun
	Waived = trial.Waived
	Warned = trial.Warned
	Failed = trial.Failed
)

func worse(a, b Status) Status {
	order := []Status{Passed, NotRun, Waived, Warned, Failed}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// A Check is one line of a checklist.
type Check struct {
	Item   Item   `json:"item"`
	Title  string `json:"title"`
	Status Status `json:"status"`
}

// Checklist returns the status of each item. A bundle's is no better than that of the hooks it includes.
func (r *Result) Checklist() []Check {
	var checks []Check
	for item := ReadsStdin; item <= WritesInside; item++ {
		checks = append(checks, Check{Item: item, Title: item.Title(), Status: r.status(item)})
	}
	return checks
}

func (r *Result) status(item Item) Status {
	status := Passed
	if r.unchecked[item] {
		status = NotRun
	}
	for _, f := range r.Waived {
		if f.Item == item {
			status = worse(status, Waived)
		}
	}
	for _, f := range r.Findings {
		switch {
		case f.Item != item:
		case f.Severity == Error:
			status = Failed
		case f.Severity == Warning:
			status = worse(status, Warned)
		default:
			status = worse(status, NotRun) // an info fails nothing, and is no ground for a tick either
		}
	}
	for _, hook := range r.Includes {
		status = worse(status, hook.status(item))
	}
	return status
}

// HasChecklist reports whether the subject has any hook to hold to the checklist.
func (r *Result) HasChecklist() bool {
	return r.Handlers > 0 || len(r.Includes) > 0 || r.Kind == Hook
}
