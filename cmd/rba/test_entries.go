package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/suggest"
)

// entriesToTest returns the entries that rba validate would check here or, in a project, those that
// are installed in it. A name may also be one of the enclosing catalog, an installed one or a built-in one.
func (a *app) entriesToTest(names []string, project func() (string, error)) ([]*catalog.Entry, error) {
	here, err := validate.FindEntries(validate.DefaultPath("."))
	if err != nil && !errors.Is(err, validate.ErrNothing) {
		return nil, err
	}
	if len(names) == 0 && len(here) > 0 {
		return here, nil
	}
	installed, err := a.installedIn(project)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		for _, i := range installed {
			if i.Scope != install.User {
				names = append(names, i.Name)
			}
		}
	}
	if len(names) == 0 {
		return nil, errors.New("nothing to test: there is no entry or plugin here, and none is installed. " +
			"rba import makes entries of the hooks in a project's settings")
	}
	var entries []*catalog.Entry
	for _, name := range names {
		entry, err := findToTest(name, here, installed)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(entries, func(e *catalog.Entry) bool { return e.Name == entry.Name }) {
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func findToTest(name string, here []*catalog.Entry, installed []install.Installed) (*catalog.Entry, error) {
	known := catalog.Builtin().Names()
	for _, entry := range here {
		if entry.Name == name && len(entry.Catalog.Named(name)) > 1 {
			return entry.Catalog.Find(name) // which names the twins
		} else if entry.Name == name {
			return entry, nil
		}
		known = append(known, entry.Name)
	}
	if c, err := enclosingCatalog(); err == nil && len(c.Named(name)) > 0 {
		return c.Find(name)
	}
	for _, i := range installed {
		if i.Name == name || slices.Contains(i.Hooks, name) {
			return installedToTest(name, i)
		}
		known = append(known, i.Name)
	}
	if entry, err := catalog.Builtin().Find(name); err == nil {
		return entry, nil
	}
	slices.Sort(known)
	return nil, fmt.Errorf("no entry named %q is here, installed or built in; %s",
		name, suggest.Hint(name, slices.Compact(known)))
}

// installedToTest returns an installed entry, for its own name or that of a hook in it. An install
// leaves the cases behind, so the built-in source is preferred where it is of the same version.
func installedToTest(name string, i install.Installed) (*catalog.Entry, error) {
	source, err := catalog.Builtin().Find(i.Name)
	if err == nil && i.Source.Type == install.Builtin && source.Meta.Version == i.Version {
		if entry, err := catalog.Builtin().Find(name); err == nil {
			return entry, nil
		}
	}
	c, err := catalog.Open(i.Dir)
	if err != nil {
		return nil, fmt.Errorf("%s is not whole, so run rba install: %w", i.Name, err)
	}
	return c.Find(i.Name)
}
