package install

import (
	"fmt"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/internal/places"
)

// OptionsFile returns the file of the scope that holds an entry's options, or "" if it carries none.
func (l *Lock) OptionsFile(entry string) string {
	if record := l.Entries[entry]; record != nil {
		for _, entries := range []string{"hooks", places.LocalEntries} {
			if file := path.Join(entries, entry, catalog.BundleOptionsFile); record.Files[file] != "" {
				return file
			}
		}
	}
	return ""
}

// sparingShared narrows what is to be disabled, so that a bundle with options goes as if it were
// uninstalled: a hook that another entry brings too stays on, for that entry's sake.
func (l *Lock) sparingShared(disable, named []string) []string {
	isOff := func(entry string) bool { return slices.Contains(named, entry) || l.IsDisabled(entry) }
	return slices.DeleteFunc(disable, func(hook string) bool {
		isShared, isNamed := false, slices.Contains(named, hook)
		for entry, record := range l.Entries {
			if record.has(hook) {
				isShared = isShared || !isOff(entry)
				goesWhole := slices.Contains(named, entry) && l.OptionsFile(entry) == ""
				isNamed = isNamed || goesWhole
			}
		}
		return isShared && !isNamed
	})
}

// Options returns how the options that the entry carries change. Those of one that goes are not listed.
func (c EntryChange) Options() []options.Change {
	i := slices.IndexFunc(c.Files, FileChange.IsOptions)
	if i < 0 || c.New == nil {
		return nil
	}
	return options.Changes(c.Files[i].old, c.Files[i].new)
}

// IsOptions reports whether the file holds a bundle's options.
func (f FileChange) IsOptions() bool {
	matched, _ := path.Match("hooks*/*/"+catalog.BundleOptionsFile, f.Path) // the pattern is valid
	return matched
}

// Behind reports whether an entry is not what its source now holds.
func (c EntryChange) Behind() bool {
	return c.Old != nil && c.New != nil && c.Old.Digest != c.New.Digest
}

// IdleOptions are a bundle's options for a hook that does not read them.
type IdleOptions struct {
	Bundle, Hook string
	// Outdated is the entry that runs the hook, if rba 0.1.0 built it. Otherwise no entry does.
	Outdated string
}

// Explain says what is wrong, and what to do about it in a scope.
func (i IdleOptions) Explain(s *Scope) (fact, hint string) {
	if i.Outdated != "" {
		return fmt.Sprintf("%s has options for %s, which runs from %s as rba 0.1.0 built it, and ignores them",
			i.Bundle, i.Hook, i.Outdated), "run " + s.Command("update", i.Outdated)
	}
	return fmt.Sprintf("%s has options for %s, which no entry here provides, so they do nothing", i.Bundle, i.Hook),
		"to use them, run " + s.Command("install", i.Hook)
}

// IdleOptions checks the options of the scope's bundles, as they are on disk, against its lock.
func (s *Scope) IdleOptions(lock *Lock) []IdleOptions {
	return s.idleOptions(lock, nil)
}

// idleOptions takes the files that a plan writes in place of those on disk.
func (s *Scope) idleOptions(lock *Lock, writes []catalog.File) []IdleOptions {
	var idle []IdleOptions
	for _, bundle := range lock.Names() {
		file := lock.OptionsFile(bundle)
		if file == "" || lock.IsDisabled(bundle) {
			continue
		}
		data, _, _ := readFile(s.Path(file)) // a missing file is drift
		if i := slices.IndexFunc(writes, func(f catalog.File) bool { return f.Path == file }); i >= 0 {
			data = writes[i].Data
		}
		for _, hook := range options.Hooks(data) {
			switch owner := lock.Owner(hook); {
			case owner == "" && hook != bundle && !s.runsElsewhere(hook):
				idle = append(idle, IdleOptions{Bundle: bundle, Hook: hook})
			case owner != "" && lock.Entries[owner].Launcher < buildid.Launcher:
				idle = append(idle, IdleOptions{Bundle: bundle, Hook: hook, Outdated: owner})
			}
		}
	}
	return idle
}

// runsElsewhere reports whether another scope has a hook for all whom this one serves.
func (s *Scope) runsElsewhere(hook string) bool {
	everywhere, _ := s.Site.Installed() // a lock that cannot be read is for its own scope to report
	return s.Name != Project && slices.ContainsFunc(everywhere, func(other Installed) bool {
		return other.Scope != s.Name && slices.Contains(other.Hooks, hook)
	})
}

// warnOfIdleOptions tells of those that the plan installs, or leaves without their hook.
func (p *planner) warnOfIdleOptions() {
	for _, idle := range p.scope.idleOptions(p.next, p.writes) {
		isAdded := slices.ContainsFunc(p.plan.Entries, func(c EntryChange) bool { return c.Name == idle.Bundle })
		if isAdded || p.lock.Owner(idle.Hook) != p.next.Owner(idle.Hook) {
			fact, hint := idle.Explain(p.scope)
			p.warnf("%s; %s", fact, hint)
		}
	}
	for _, bundle := range p.next.Disabled {
		isEnabled := func(hook string) bool { return p.next.Entries[bundle].has(hook) }
		if p.next.OptionsFile(bundle) != "" && slices.ContainsFunc(p.plan.request.enable, isEnabled) {
			p.warnf("the options of %s stay off; %s turns them on", bundle, p.scope.Command("enable", bundle))
		}
	}
}
