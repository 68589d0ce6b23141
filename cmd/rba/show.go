package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/doctor"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/pages"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/suggest"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show NAME",
		Aliases: []string{"info", "explain"},
		Short:   "Describe a hook or a bundle, or explain a rule",
		Long: `Describe an entry of the catalog that you are in or of the built-in one, or explain a rule of
rba validate or a finding of rba doctor. For a rule that has the same name as an entry,
write rules/NAME. A plugin that a marketplace keeps in another git repository is fetched.`,
		Example: `  rba show command-guard
  rba show miscased-matcher
  rba show code-review --from https://example.com/team/marketplace.git`,
		Args:              oneName,
		ValidArgsFunction: completeEntriesAndRules,
	}
	from, project, format := fromFlag(cmd), projectFlag(cmd), formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name := strings.Trim(args[0], "[]") // as a finding gives it
		c, err := catalogOrBuiltin()
		if err != nil {
			return err
		}
		if *from == "" && !slices.Contains(c.Offers(), name) {
			if rule, ok := validate.LookupRule(strings.TrimPrefix(name, "rules/")); ok {
				return a.showRule(pages.Rule{Rule: rule}, *format)
			}
			for _, e := range doctor.Explanations() {
				if e.Name == name {
					return a.showExplanation(e, *format)
				}
			}
		}
		installed, err := a.installedIn(project)
		if err != nil {
			return err
		}
		if _, isRemote := c.RemoteNamed(name); isRemote || *from != "" {
			return a.showFetched(cmd.Context(), name, cmp.Or(*from, c.Dir), installed, *format)
		}
		return a.showEntry(name, c, installed, *format)
	}
	return cmd
}

// showEntry looks for a name in the given catalog, the built-in one, and then among what is installed.
func (a *app) showEntry(name string, c *catalog.Catalog, installed []install.Installed, format string) error {
	holder := slices.IndexFunc(installed, func(i install.Installed) bool {
		return i.Name == name || slices.Contains(i.Hooks, name)
	})
	var installedAs string
	var source *install.Source
	switch {
	case slices.Contains(c.Names(), name):
		if _, err := c.Find(name); err != nil {
			return err
		}
	case slices.Contains(catalog.Builtin().Names(), name):
		c = catalog.Builtin()
	case holder >= 0:
		var err error
		if c, err = catalog.Open(installed[holder].Dir); err != nil {
			return err
		}
		installedAs, source = installed[holder].Name, &installed[holder].Source
	}
	entries := pages.Link(c)
	i := slices.IndexFunc(entries, func(e *pages.Entry) bool { return e.Name == name })
	if i < 0 {
		return unknownName(c, name)
	}
	e := entries[i]
	if e.Fault != nil {
		return e.Fault
	}
	from := e.Source()
	if e.LacksSource() {
		from = c.Dir
	}
	shown := describe(e, from, installed, source)
	if installedAs != "" {
		// The lock knows its source, and what an install added is there to see.
		shown.Install, shown.installing, shown.Preview = catalog.InstallCommand(installedAs, ""), nil, nil
	}
	if installedAs == name {
		shown.Components = installed[holder].Components
	}
	return a.printEntry(e, shown, format)
}

// showFetched describes an entry of a source, which may have to be fetched, as may the entry itself.
func (a *app) showFetched(ctx context.Context, name, from string, installed []install.Installed, format string) error {
	browser := install.NewBrowser(a.fetching)
	defer browser.Close()
	entry, source, err := browser.Fetch(ctx, from, name)
	if err != nil {
		return err
	}
	e := pages.LinkOne(entry)
	if e.Fault != nil {
		return e.Fault
	}
	return a.printEntry(e, describe(e, publicSource(from), installed, &source), format)
}

func (a *app) printEntry(e *pages.Entry, shown shownEntry, format string) error {
	if format == "json" {
		return a.out.json(shown)
	}
	a.out.entry(e, shown)
	return nil
}

type shownEntry struct {
	listing
	// Source is set for an entry that is not the enclosing or the built-in catalog's own.
	Source     *install.Source  `json:"source,omitempty"`
	Components []string         `json:"components,omitempty"`
	Checklist  []validate.Check `json:"checklist"`
	// Preview is what an install would add.
	Preview *install.Preview `json:"preview,omitempty"`

	installing *pages.Installing
}

func describe(e *pages.Entry, from string, installed []install.Installed, source *install.Source) shownEntry {
	checked := validate.Entry(e.Entry)
	installing := e.Installing(checked, from)
	return shownEntry{
		listing: listingOf(e, from, installed), Source: source, Components: e.ComponentNames(),
		Checklist: checked.Checklist(), Preview: installing.Preview, installing: installing,
	}
}

func unknownName(c *catalog.Catalog, name string) error {
	names := slices.Concat(c.Offers(), catalog.Builtin().Names())
	for _, topic := range pages.Topics() {
		names = append(names, topic.Name)
	}
	near, ok := suggest.Closest(name, names)
	i := slices.IndexFunc(names, func(known string) bool { return strings.Contains(known, name) })
	if !ok && i >= 0 {
		near, ok = names[i], true
	}
	if ok {
		return fmt.Errorf("there is no entry or rule named %q; did you mean %q?", name, near)
	}
	return fmt.Errorf("there is no entry or rule named %q; rba list WORDS searches them", name)
}

func completeEntriesAndRules(
	cmd *cobra.Command, args []string, typed string,
) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	completions, _ := completeEntries(cmd, args, typed)
	for _, topic := range pages.Topics() {
		completions = append(completions, cobra.CompletionWithDesc(topic.Name, topic.Kind+": "+topic.Summary))
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}

func (p *printer) section(title string, paragraphs ...string) {
	p.linef("\n%s", p.bold(title))
	for _, paragraph := range paragraphs {
		p.hanging("  ", paragraph)
	}
}
