package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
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
folder or git repository. An entry must have every word of the query, and one of the values given
for each filter.`,
		Example: `  rba list
  rba list secret
  rba list --event PreToolUse --discipline security
  rba list --installed
  rba list --from https://example.com/team/marketplace.git`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	filters := filterFlags(cmd)
	onlyInstalled := cmd.Flags().Bool("installed", false, "only what is installed, from any catalog")
	from, project, format := fromFlag(cmd), projectFlag(cmd), formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, words []string) error {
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
		entries, query := withRemote(c), pages.Query{Words: strings.Join(words, " "), Filters: map[string][]string{}}
		for name, values := range filters {
			if len(*values) > 0 {
				query.Filters[name] = *values
			}
		}
		listings := []listing{}
		for _, e := range query.Select(pages.Listed(entries)) {
			if e.Fault != nil {
				a.err.warning(e.Fault.Error())
			}
			if l := listingOf(e, *from, installed); !*onlyInstalled || len(l.Installed) > 0 {
				listings = append(listings, l)
			}
		}
		others := []install.Installed{}
		if names := c.Offers(); len(query.Filters) == 0 && (*from == "" || *onlyInstalled) {
			others = append(others, slices.DeleteFunc(installed, func(i install.Installed) bool {
				return slices.Contains(names, i.Name) || !strings.Contains(i.Name, strings.ToLower(query.Words))
			})...)
		}
		if *format == "json" {
			return a.out.json(struct {
				Entries []listing           `json:"entries"`
				Others  []install.Installed `json:"otherInstalled"`
			}{listings, others})
		}
		a.out.listings(listings, others)
		switch {
		case len(listings)+len(others) > 0:
			a.out.footnote(listings, c, *from)
		case *onlyInstalled:
			a.err.linef("No such entry is installed. Add one with rba install NAME.")
		default:
			a.err.linef("%s", plain(nothingFound(c, entries, query)))
		}
		return nil
	}
	return cmd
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
		filters[name] = cmd.Flags().StringSlice(name, nil, usage)
		_ = cmd.RegisterFlagCompletionFunc(name, func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			c, err := catalogOrBuiltin()
			if err != nil {
				return nil, cobra.ShellCompDirectiveError
			}
			values := pages.ValuesOf(pages.Link(c), name)
			for i, value := range values {
				values[i] = plain(value)
			}
			return values, cobra.ShellCompDirectiveNoFileComp
		})
	}
	return filters
}

// installedIn returns what a project and its user have installed. A lock that cannot be read is no reason not to browse.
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
			copies = append(copies, installation{Scope: i.Scope, Version: i.Version, Disabled: len(i.Hooks) > 0 && len(i.Disabled) == len(i.Hooks)})
		} else if slices.Contains(i.Hooks, name) {
			copies = append(copies, installation{Scope: i.Scope, Bundle: i.Name, Disabled: slices.Contains(i.Disabled, name)})
		}
	}
	return copies
}

func nothingFound(c *catalog.Catalog, entries []*pages.Entry, query pages.Query) string {
	if len(entries) == 0 {
		return "There are no entries in " + c.String() + " yet. Start one with rba new hook NAME."
	}
	for _, name := range pages.FilterNames() {
		for _, value := range query.Filters[name] {
			known := pages.ValuesOf(entries, name)
			if len(known) > 0 && !slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, value) }) {
				return fmt.Sprintf("No entry has the %s %q; %s", name, value, suggest.Hint(value, known))
			}
		}
	}
	if name, near := suggest.Closest(query.Words, c.Offers()); near && name != query.Words {
		return fmt.Sprintf("Nothing in %s matches; did you mean %q?", c, name)
	}
	return "Nothing in " + c.String() + " matches."
}

// listings prints a line for each entry. A terminal gets the description wrapped, or below when it is narrow.
func (p *printer) listings(listings []listing, others []install.Installed) {
	const leastRoom = 45
	var rows [][4]string
	for _, l := range listings {
		kind := string(l.Kind)
		if l.Primitive {
			kind += "*"
		}
		if l.Remote != nil && l.Remote.IsGit() {
			kind = "git"
		} else if l.Remote != nil {
			kind = plain(oneLine(l.Remote.Kind))
		}
		name, description := plain(oneLine(l.Name)), plain(oneLine(l.Description))
		rows = append(rows, [4]string{p.bold(name), p.faint(kind), p.installationMark(l.Installed), description})
	}
	for _, i := range others {
		mark := p.installationMark(installationsOf(i.Name, []install.Installed{i}))
		rows = append(rows, [4]string{p.bold(i.Name), "", mark, p.faint(plain("from " + i.Source.String()))})
	}
	var widths [3]int
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], lipgloss.Width(row[i]))
		}
	}
	for _, row := range rows {
		var label string
		for i, width := range widths {
			if width > 0 {
				label += padded(row[i], width+2)
			}
		}
		if p.width > 0 && p.width-lipgloss.Width(label) < leastRoom {
			p.hanging("", strings.Join(row[:3], "  "))
			label = "  "
		}
		p.hanging(label, row[3])
	}
}

// footnote is for someone at a terminal. A pipe gets the entries alone.
func (p *printer) footnote(listings []listing, c *catalog.Catalog, from string) {
	if p.width == 0 {
		return
	}
	text := "From " + c.String() + ". For more, run rba show NAME."
	if from != "" {
		text = "For more, run rba show NAME --from " + plain(publicSource(from))
	}
	if slices.ContainsFunc(listings, func(l listing) bool { return l.Primitive }) {
		text = "* marks a primitive. " + text
	}
	p.linef("")
	p.hanging("", p.faint(text))
}

func (p *printer) installationMark(copies []installation) string {
	var scopes []string
	for _, c := range copies {
		if !c.Disabled && !slices.Contains(scopes, string(c.Scope)) {
			scopes = append(scopes, string(c.Scope))
		}
	}
	switch {
	case len(scopes) > 0:
		return p.good("installed (" + strings.Join(scopes, ", ") + ")")
	case len(copies) > 0:
		return p.warn("disabled")
	}
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
