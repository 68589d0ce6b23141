package scaffold

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/jsondoc"
)

// A Bundle describes a bundle to scaffold. Only its Name is required.
type Bundle struct {
	Name, Description string
	// Hooks are standalone hooks of the catalog, or built-in ones.
	Hooks []string
	// Facets default to those of its hooks.
	Facets catalog.Facets
	// Policy adds house-rules, with rules to start from and their cases.
	Policy bool
}

// NewBundle writes a bundle, and returns the paths of its files.
func NewBundle(c *catalog.Catalog, b Bundle) ([]string, error) {
	if err := checkNewName(c, b.Name); err != nil {
		return nil, err
	}
	entry := &catalog.Entry{
		Catalog: c, Dir: path.Join("plugins", b.Name), Name: b.Name, Kind: catalog.Bundle, Includes: []string{},
	}
	if b.Policy {
		b.Hooks = append([]string{"house-rules"}, b.Hooks...)
		b.Description = cmp.Or(b.Description, "Our rules for what Claude may run, change, read and push.")
	}
	var hooks []*catalog.Entry
	for _, name := range b.Hooks {
		hook, err := c.FindHook(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(hooks, hook) {
			hooks, entry.Includes = append(hooks, hook), append(entry.Includes, hook.Name)
		}
	}
	if b.Facets.Empty() {
		b.Facets = facetsOf(hooks, c.Info.Facets)
	}
	var err error
	if b.Facets, err = settleFacets(c, b.Facets, "bundle"); err != nil {
		return nil, err
	}
	if b.Description = strings.TrimSpace(b.Description); b.Description == "" {
		b.Description = fmt.Sprintf("A bundle of %s.", cmp.Or(strings.Join(entry.Includes, ", "), "hooks and skills"))
	}
	files, err := bundleFiles(entry, b)
	if err != nil {
		return nil, err
	}
	return create(c.Dir, inFolder(entry.Dir, files))
}

func bundleFiles(entry *catalog.Entry, b Bundle) ([]catalog.File, error) {
	c := entry.Catalog
	options, cases, err := startingPolicy(b)
	if err != nil {
		return nil, err
	}
	meta, err := jsondoc.MarshalTidy(catalog.BundleMeta{Facets: b.Facets, Hooks: entry.Includes, Options: options})
	if err != nil {
		return nil, err
	}
	manifest, err := jsondoc.Marshal(catalog.Plugin{
		Name: b.Name, Version: firstVersion, Description: b.Description,
		Author: catalog.Person{Name: cmp.Or(c.Info.Owner, c.Info.Name, filepath.Base(c.Dir))},
	})
	if err != nil {
		return nil, err
	}
	b.Description = build.Prose(b.Description)
	readme, err := render("plugin/README.md", struct {
		Bundle
		Install     string
		LacksSource bool
	}{b, catalog.InstallCommand(b.Name, c.InstallSource()), c.InstallSource() == catalog.UnknownSource})
	if err != nil {
		return nil, err
	}
	files := []catalog.File{
		{Path: catalog.BundleMetaFile, Data: meta},
		{Path: catalog.PluginFile, Data: manifest},
		{Path: catalog.ReadmeFile, Data: readme},
		{Path: catalog.PluginHooksFile, Data: []byte(build.NoHooks)},
	}
	if cases != nil {
		files = append(files, catalog.File{Path: catalog.TestsFile, Data: cases})
	}
	return build.WithGenerated(entry, files)
}

// startingPolicy returns nothing for a bundle that is not to be one.
func startingPolicy(b Bundle) (options, cases []byte, err error) {
	if !b.Policy {
		return nil, nil, nil
	}
	if options, err = render("plugin/options.json", b); err != nil {
		return nil, nil, err
	}
	cases, err = render("plugin/tests.yaml", b)
	return options, cases, err
}

// facetsOf gathers the hooks' facets, as far as the catalog allows their values.
func facetsOf(hooks []*catalog.Entry, allowed catalog.Facets) catalog.Facets {
	var facets catalog.Facets
	for i, facet := range facets.All() {
		choices := *allowed.All()[i].Values
		for _, hook := range hooks {
			for _, value := range *hook.Meta.All()[i].Values {
				if !slices.Contains(*facet.Values, value) && (len(choices) == 0 || slices.Contains(choices, value)) {
					*facet.Values = append(*facet.Values, value)
				}
			}
		}
	}
	return facets
}
