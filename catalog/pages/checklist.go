package pages

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/validate"
)

// A check is an item of the checklist, with the findings that keep it from passing.
type check struct {
	validate.Check
	Notes []note
}

// A note is a finding or a waiver. It has no line number, so that it lasts through unrelated edits.
type note struct {
	// Hook is set when the note is about one of a bundle's hooks.
	Hook     string            `json:"hook,omitempty"`
	Rule     string            `json:"rule"`
	Severity validate.Severity `json:"-"`
	Text     string            `json:"reason"`
}

// HasPage reports whether the note's rule exists, which a waiver's need not.
func (n note) HasPage() bool {
	_, known := validate.LookupRule(n.Rule)
	return known
}

func (s *Site) checklist(e *Entry) []check {
	var checks []check
	for _, c := range s.results[e].Checklist() {
		checks = append(checks, check{Check: c, Notes: s.findings(e, c.Item)})
	}
	return checks
}

// findings returns the errors and warnings that bear on an item, or with item 0 those that bear on none.
func (s *Site) findings(e *Entry, item validate.Item) []note {
	var notes []note
	for _, part := range append([]*Entry{e}, e.Members...) {
		for _, f := range s.results[part].Findings {
			text := withoutFolder(s.Catalog, f.Message)
			n := note{Hook: nameWithin(e, part), Rule: f.Rule, Severity: f.Severity, Text: text}
			if f.Item == item && f.Severity != validate.Info && !slices.Contains(notes, n) {
				notes = append(notes, n)
			}
		}
	}
	return notes
}

// waivers returns those that the entry declares, and any others that were applied to it.
func (s *Site) waivers(e *Entry) []note {
	notes := []note{}
	for _, part := range append([]*Entry{e}, e.Members...) {
		reasons := map[string]string{}
		maps.Copy(reasons, part.Meta.Waivers)
		for _, f := range s.results[part].Waived {
			reasons[f.Rule] = cmp.Or(reasons[f.Rule], f.Waiver)
		}
		for _, rule := range slices.Sorted(maps.Keys(reasons)) {
			notes = append(notes, note{Hook: nameWithin(e, part), Rule: rule, Text: reasons[rule]})
		}
	}
	return notes
}

func nameWithin(e, part *Entry) string {
	if part == e {
		return ""
	}
	return part.Name
}

// withoutFolder takes a catalog's place on this machine out of a message.
func withoutFolder(c *catalog.Catalog, message string) string {
	if c.Dir == "" {
		return message
	}
	return strings.ReplaceAll(message, c.Dir+string(filepath.Separator), "")
}
