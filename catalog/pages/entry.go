package pages

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
)

// An Entry is a hook or a bundle, linked to the entries around it.
type Entry struct {
	*catalog.Entry
	// Members are the hooks of a bundle, and Bundles are those that include a hook.
	Members, Bundles []*Entry
	// Borrowed marks a hook that a bundle brings from elsewhere, and the catalog does not list.
	Borrowed bool
	// Fault is why the entry cannot be shown in full.
	Fault error

	cases readCases
}

// Link returns the entries of a catalog in their order, and after them the hooks that its bundles borrow.
func Link(c *catalog.Catalog) []*Entry {
	entries := make([]*Entry, len(c.Entries))
	hooks := map[string]*Entry{}
	for i, entry := range c.Entries {
		entries[i] = &Entry{Entry: entry, Fault: entry.Err}
		if _, err := c.Find(entry.Name); err != nil && i > 0 && c.Entries[i-1].Name == entry.Name {
			entries[i].Fault = err
		}
		if entry.Kind == catalog.Hook {
			hooks[entry.Name] = entries[i]
		}
	}
	for _, bundle := range entries[:len(c.Entries)] {
		if bundle.Kind != catalog.Bundle {
			continue
		}
		included, err := bundle.Hooks()
		bundle.Fault = cmp.Or(bundle.Fault, err)
		for _, hook := range included {
			if hooks[hook.Name] == nil {
				hooks[hook.Name] = &Entry{Entry: hook, Borrowed: true, Fault: hook.Err}
				entries = append(entries, hooks[hook.Name])
			}
			member := hooks[hook.Name]
			bundle.Members, member.Bundles = append(bundle.Members, member), append(member.Bundles, bundle)
		}
	}
	return entries
}

// LinkOne is [Link] for one entry, which need not be among those of its catalog.
func LinkOne(entry *catalog.Entry) *Entry {
	if i := slices.Index(entry.Catalog.Entries, entry); i >= 0 {
		return Link(entry.Catalog)[i]
	}
	return Link(&catalog.Catalog{Entries: []*catalog.Entry{entry}})[0]
}

// Listed returns the entries that are the catalog's own: the bundles, where most people start, then the hooks.
func Listed(entries []*Entry) []*Entry {
	listed := slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return e.Borrowed })
	slices.SortStableFunc(listed, func(a, b *Entry) int { return cmp.Compare(a.Kind, b.Kind) })
	return listed
}

// Page returns the path of the entry's page, without an extension.
func (e *Entry) Page() string { return path.Join(string(e.Kind)+"s", e.Name) }

// Source returns what to pass to rba install --from.
func (e *Entry) Source() string { return e.Catalog.InstallSource() }

// LacksSource reports whether the install command has a word that the reader must replace.
func (e *Entry) LacksSource() bool { return e.Source() == catalog.UnknownSource }

// Install returns the command that installs the entry.
func (e *Entry) Install() string { return e.InstallFrom(e.Source()) }

// InstallFrom returns the command that installs the entry from a given place.
func (e *Entry) InstallFrom(source string) string {
	return catalog.InstallCommand(e.installable().Name, source)
}

// installable returns the entry, or the bundle without which it cannot be had.
func (e *Entry) installable() *Entry {
	if e.Borrowed && e.Built {
		return e.Bundles[0]
	}
	return e
}

// Disabling says how to turn the entry off.
func (e *Entry) Disabling() string {
	if len(e.Parts()) == 0 {
		return cmp.Or(e.Meta.Disable, fmt.Sprintf("It has no hooks to turn off. Run `rba uninstall %s`.", e.Name))
	}
	const usual = "Run `rba disable %[1]s`, or set `RBA_DISABLE=%[1]s` for one session."
	return cmp.Or(e.Meta.Disable, fmt.Sprintf(usual, e.Name))
}

// Parts returns the entries whose handlers make up this one: a bundle's hooks, then the entry
// itself if it has handlers of its own.
func (e *Entry) Parts() []*Entry {
	if e.Kind == catalog.Bundle && len(e.OwnHandlers()) == 0 {
		return e.Members
	}
	return append(slices.Clone(e.Members), e)
}
