package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/pages"
	"github.com/rba/rba/internal/suggest"
)

// A listing is an entry with the places where it is installed.
type listing struct {
	pages.Record
	// Remote is set for a plugin that a marketplace keeps elsewhere, of which it tells little.
	Remote    *catalog.Remote `json:"remote,omitempty"`
	Installed []installation  `json:"installed"`
}

// An installation is one copy of an entry.
type installation struct {
	Scope   install.ScopeName `json:"scope"`
	Version string            `json:"version,omitempty"`
	// Bundle is set for a hook that came with one.
	Bundle   string `json:"bundle,omitempty"`
	Disabled bool   `json:"disabled"`
}

func (a *app) listCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [QUERY]",
		Aliases: []string{"ls", "search"},
		Short:   "Browse the hooks and bundles, and see which are installed",
		Long: `List the entries of the catalog that you are in, or else of the built-in one, or those of a
folder or git repository. A query is looked for in all that their pages say, and the best match comes
first. It also finds the rules of rba validate and the findings of rba doctor. An entry must have every
word of the query, in any form, and one of the values given for each filter.`,
		Example: `  rba list
  rba list force push
  rba list --event PreToolUse --discipline security
  rba list --installed
  rba list --installed --project web --project api
  rba list --from https://example.com/team/marketplace.git`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	filters := filterFlags(cmd)
	onlyInstalled := cmd.Flags().Bool("installed", false, "only what is installed, from any catalog")
	from, chosen, format := fromFlag(cmd), projectsFlag(cmd), formatFlag(cmd)
	project := onlyProject(cmd, chosen)
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		if projects, _ := chosen(); len(projects) > 1 { // project reports any error
			return a.listEach(cmd, projects, words, *format)
		}
		browser := install.NewBrowser(a.fetching)
		defer browser.Close()
		c, err := browse(cmd.Context(), browser, *from)
		if err != nil {
			return err
		}
		installed, err := a.installedIn(project)
		if err != nil {
			return err
		}
		entries, query := withRemote(c), queryOf(words, filters)
		found := query.Search(entries)
		a.warnOfList(query.Unknowns(entries), entries)

		report := listReport{Entries: []listing{}, Others: []install.Installed{}}
		report.Entries = append(report.Entries, listingsOf(found.Entries, *from, installed, *onlyInstalled)...)
		if !*onlyInstalled {
			report.Closest = listingsOf(found.Closest, *from, installed, false)
			report.Topics, report.namesTopic = found.Topics, found.NamesTopic
		}
		if aboutProject := *from == "" || *onlyInstalled; aboutProject && len(query.Filters) == 0 {
			report.Others = append(report.Others, installedElsewhere(c, installed, query.Words)...)
		}
		if *format == "json" {
			return a.out.json(report)
		}
		if remark := report.remark(c, query, *onlyInstalled); remark != "" {
			a.err.linef("%s", plain(remark))
		}
		if rows := a.out.listRows(report); len(rows) > 0 {
			a.out.list(rows)
			a.out.footnote(slices.Concat(report.Entries, report.Closest), c, *from)
		}
		return nil
	}
	return cmd
}

// A listReport is what rba list prints; see [pages.Results].
type listReport struct {
	Entries []listing `json:"entries"`
	// Others are installed, and come from another catalog.
	Others  []install.Installed `json:"otherInstalled"`
	Closest []listing           `json:"closest,omitempty"`
	Topics  []pages.Topic       `json:"topics,omitempty"`

	namesTopic bool
}

func queryOf(words []string, filters map[string]*[]string) pages.Query {
	query := pages.Query{Words: strings.Join(words, " "), Filters: map[string][]string{}}
	for name, values := range filters {
		if len(*values) > 0 {
			query.Filters[name] = *values
		}
	}
	return query
}

// warnOfList tells of what could make a list shorter than its reader expects.
func (a *app) warnOfList(unknowns []pages.Unknown, entries []*pages.Entry) {
	for _, u := range unknowns {
		a.err.warning(fmt.Sprintf("no entry has the %s %q; %s", u.Filter, u.Value, suggest.Hint(u.Value, u.Known)))
	}
	for _, e := range pages.Listed(entries) {
		if e.Fault != nil {
			a.err.warning(e.Fault.Error())
		}
	}
}

func listingsOf(entries []*pages.Entry, from string, installed []install.Installed, onlyInstalled bool) []listing {
	var listings []listing
	for _, e := range entries {
		if l := listingOf(e, from, installed); !onlyInstalled || len(l.Installed) > 0 {
			listings = append(listings, l)
		}
	}
	return listings
}

// installedElsewhere returns what came from another catalog. Only its name is known, and so searched.
func installedElsewhere(c *catalog.Catalog, installed []install.Installed, words string) []install.Installed {
	names := c.Offers()
	return slices.DeleteFunc(slices.Clone(installed), func(i install.Installed) bool {
		return slices.Contains(names, i.Name) || !strings.Contains(i.Name, strings.ToLower(words))
	})
}

// fromFlag adds --from to a command that only looks at a source.
func fromFlag(cmd *cobra.Command) *string {
	return cmd.Flags().String("from", "", "a catalog's or a marketplace's folder, or its git URL, as the `source`")
}

// browse opens the source that the user named, or else the enclosing or the built-in catalog.
func browse(ctx context.Context, browser *install.Installer, from string) (*catalog.Catalog, error) {
	if from == "" {
		return catalogOrBuiltin()
	}
	return browser.Browse(ctx, from)
}

// withRemote returns a catalog's entries, and an outline of each plugin that it only lists. None is fetched.
func withRemote(c *catalog.Catalog) []*pages.Entry {
	entries := pages.Link(c)
	for _, remote := range c.Remote {
		entries = append(entries, &pages.Entry{Entry: c.Outline(remote)})
	}
	slices.SortStableFunc(entries, func(a, b *pages.Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}

func listingOf(e *pages.Entry, from string, installed []install.Installed) listing {
	l := listing{Record: e.Record(), Installed: installationsOf(e.Name, installed)}
	if from != "" {
		l.Install = e.InstallFrom(publicSource(from))
	}
	if listed, ok := e.Catalog.RemoteNamed(e.Name); ok {
		remote := listed.Remote()
		remote.Address, l.Remote = catalog.WithoutCredentials(remote.Address), &remote
	}
	return l
}

func publicSource(from string) string { return catalog.Info{Source: from}.PublicSource() }

// filterFlags adds a flag for each filter, which completes the values that the catalog uses.
func filterFlags(cmd *cobra.Command) map[string]*[]string {
	filters := map[string]*[]string{}
	for _, name := range pages.FilterNames() {
		usage := "only entries with this `value` as their " + name
		if name == pages.KindFilter {
			usage = "only entries of this `kind`: hook, bundle or primitive"
		}
		filters[name] = listFlag(cmd, name, usage)
		_ = cmd.RegisterFlagCompletionFunc(name, completeFilter(name))
	}
	return filters
}

func completeFilter(name string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		c, err := catalogOrBuiltin()
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		values := pages.ValuesOf(pages.Listed(pages.Link(c)), name)
		for i, value := range values {
			values[i] = plain(value)
		}
		return values, cobra.ShellCompDirectiveNoFileComp
	}
}

// installedIn returns what a project and its user have installed. A lock that cannot be read gets only a warning.
func (a *app) installedIn(project func() (string, error)) ([]install.Installed, error) {
	dir, err := project()
	if err != nil {
		return nil, err
	}
	installed, err := install.Locate(dir).Installed()
	if err != nil {
		a.err.linef("%s %s", a.err.warn("warning:"), plainLines(err.Error()))
	}
	return installed, nil
}

func installationsOf(name string, installed []install.Installed) []installation {
	copies := []installation{}
	for _, i := range installed {
		if i.Name == name {
			copies = append(copies, installation{Scope: i.Scope, Version: i.Version, Disabled: i.IsOff()})
		} else if slices.Contains(i.Hooks, name) {
			isOff := slices.Contains(i.Disabled, name)
			copies = append(copies, installation{Scope: i.Scope, Bundle: i.Name, Disabled: isOff})
		}
	}
	return copies
}
