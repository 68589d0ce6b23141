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

	byDir   map[string]*Entry
	results map[*Entry]*validate.Result
	// played holds how each entry's own cases went, once the site has been run.
	played map[*catalog.Entry][]trial.CaseResult
}

// New checks a catalog's entries by reading them. It fails if one cannot be loaded, since the site
// would be published without it.
func New(c *catalog.Catalog) (*Site, error) {
	s := &Site{Catalog: c, Entries: Link(c), byDir: map[string]*Entry{}, results: map[*Entry]*validate.Result{}}
	if err := cmp.Or(c.Err, faults(s.Entries)); err != nil {
		return nil, fmt.Errorf("%w\nrba validate says how to mend this", err)
	}
	entries := make([]*catalog.Entry, len(s.Entries))
	for i, e := range s.Entries {
		entries[i], s.byDir[e.Dir] = e.Entry, e
	}
	for i, result := range validate.Entries(entries...) {
		s.results[s.Entries[i]] = result
	}
	return s, nil
}

// Run executes the entries' cases and trials, so that the pages show how those went.
func (s *Site) Run(ctx context.Context) error {
	var report validate.Report
	for _, e := range s.Entries {
		report.Results = append(report.Results, s.results[e])
	}
	s.played = map[*catalog.Entry][]trial.CaseResult{}
	return report.Run(ctx, trial.Tester{Done: func(r *trial.Result) {
		s.played[r.Entry] = slices.DeleteFunc(slices.Clone(r.Cases), func(c trial.CaseResult) bool { return c.Hook != "" })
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
