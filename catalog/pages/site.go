// Package pages renders a catalog as a static site and as Markdown, and describes its entries for
// the terminal. All three are made from the files that really run.
//
// [New] reads a catalog, [Site.HTML] and [Site.Markdown] list its pages, and [Output.Write] puts
// them in a folder. The same catalog always gives the same bytes.
package pages

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/catalog/validate"
)

// A Site is a catalog with what is known of its entries.
type Site struct {
	Catalog *catalog.Catalog
	// Entries have a page each. The index lists those that are not borrowed.
	Entries []*Entry
	// Faults say what could not be loaded. Only a [Draft] has any.
	Faults []string

	byDir   map[string]*Entry
	results map[*Entry]*validate.Result
	// played holds how each entry's own cases went, once the site has been run.
	played map[*catalog.Entry][]trial.CaseResult
}

// New checks a catalog's entries by reading them. It fails if one cannot be loaded, since the site
// would be published without it.
func New(c *catalog.Catalog) (*Site, error) {
	s := Draft(c)
	if len(s.Faults) > 0 {
		return nil, fmt.Errorf("%s\nrba validate says how to mend this", strings.Join(s.Faults, "\n"))
	}
	return s, nil
}

// Draft is [New] for a catalog that is being edited. Its pages tell of what cannot be loaded.
func Draft(c *catalog.Catalog) *Site {
	s := &Site{Catalog: c, Entries: Link(c), byDir: map[string]*Entry{}, results: map[*Entry]*validate.Result{}}
	s.Faults = faultsOf(c, s.Entries)
	entries := make([]*catalog.Entry, len(s.Entries))
	for i, e := range s.Entries {
		entries[i], s.byDir[e.Dir] = e.Entry, e
	}
	for i, result := range validate.Entries(entries...) {
		s.results[s.Entries[i]] = result
	}
	return s
}

func faultsOf(c *catalog.Catalog, entries []*Entry) []string {
	const most = 10
	var faults []string
	if c.Err != nil {
		faults = append(faults, c.Err.Error())
	}
	for _, e := range entries {
		if e.Fault != nil {
			faults = append(faults, e.Fault.Error())
		}
	}
	if len(faults) > most {
		faults = append(faults[:most], fmt.Sprintf("and %d more", len(faults)-most))
	}
	return faults
}

// Run executes the entries' cases and trials, so that the pages show how those went.
func (s *Site) Run(ctx context.Context) error {
	var report validate.Report
	for _, e := range s.Entries {
		report.Results = append(report.Results, s.results[e])
	}
	s.played = map[*catalog.Entry][]trial.CaseResult{}
	return report.Run(ctx, trial.Tester{Done: func(r *trial.Result) {
		isOfAHook := func(c trial.CaseResult) bool { return c.Hook != "" }
		s.played[r.Entry] = slices.DeleteFunc(slices.Clone(r.Cases), isOfAHook)
	}})
}

// Name returns the catalog's name. It never comes from the folder, which differs from clone to clone.
func (s *Site) Name() string { return cmp.Or(s.Catalog.Info.Name, "Hook catalog") }

// Description returns the catalog's description.
func (s *Site) Description() string {
	return cmp.Or(s.Catalog.Info.Description, "Hooks and bundles for Claude Code.")
}

// ClientVersion returns the version of Claude Code that the pages describe.
func (*Site) ClientVersion() string { return claude.Version }

// Listed returns the entries of the index.
func (s *Site) Listed() []*Entry { return Listed(s.Entries) }
