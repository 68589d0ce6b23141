package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/suggest"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value   string
	choices []string
}

// choiceFlag adds a flag whose default is the first of its choices.
func choiceFlag(cmd *cobra.Command, name, usage string, choices ...string) *string {
	c := &choice{value: choices[0], choices: choices}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	return &c.value
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.choices, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.choices, value) {
		return errors.New(suggest.Choices(c.choices))
	}
	c.value = value
	return nil
}

// formatFlag adds --format, with text, json and any further formats.
func formatFlag(cmd *cobra.Command, further ...string) *string {
	return choiceFlag(cmd, "format", "form of the report", append([]string{"text", "json"}, further...)...)
}

// facetFlags adds a repeatable flag for each facet. The usage has a %s for the facet's name.
func facetFlags(cmd *cobra.Command, facets *catalog.Facets, usage string) {
	for _, facet := range facets.All() {
		listFlagVar(cmd, facet.Values, facet.Singular, fmt.Sprintf(usage, facet.Singular))
	}
}

// enclosingCatalog returns the catalog that the current folder lies in.
func enclosingCatalog() (*catalog.Catalog, error) {
	dir, ok := catalog.Enclosing(".")
	if !ok {
		c, err := catalog.Open(".")
		if errors.Is(err, catalog.ErrNoCatalog) {
			return nil, fmt.Errorf("%w; start one with rba init or rba new hook", catalog.ErrNoCatalog)
		}
		return c, err
	}
	return catalog.Open(dir)
}

// catalogOrBuiltin returns the enclosing catalog, or the built-in one when there is none.
func catalogOrBuiltin() (*catalog.Catalog, error) {
	c, err := enclosingCatalog()
	if errors.Is(err, catalog.ErrNoCatalog) {
		return catalog.Builtin(), nil
	}
	return c, err
}

// completeEntries completes the names of the entries in the enclosing or built-in catalog.
func completeEntries(_ *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	c, err := catalogOrBuiltin()
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var completions []cobra.Completion
	for _, entry := range c.Entries {
		if entry.Err == nil {
			completions = append(completions, cobra.CompletionWithDesc(entry.Name, plain(entry.Meta.Description)))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}

// noArguments refuses any argument. Cobra's own check would call it an unknown command.
func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	advice := "see " + cmd.CommandPath() + " --help"
	if cmd.Flag("project") != nil {
		advice = "a folder goes after --project, or " + advice
	}
	return fmt.Errorf("%s takes no argument, and got %q; %s", cmd.CommandPath(), args[0], advice)
}
