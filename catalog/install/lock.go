package install

import (
	"maps"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
)

// Format is the version of the lock that rba writes. It rises with every new field, so that an
// older rba never rewrites a lock and drops what it does not know.
const Format = 2

// A Lock records what is installed in a scope: enough to check it and remove it with no catalog.
type Lock struct {
	Format  int                `json:"format"`
	Entries map[string]*Record `json:"entries"`
	// Disabled names the hooks that stay unregistered, whichever entry brings them, and the bundles
	// whose options are off.
	Disabled []string `json:"disabled,omitempty"`
	// Subfolders has the patterns of the folders of a project whose settings hold copies of its handlers.
	Subfolders []string `json:"subfolders,omitempty"`
	// CopiesOf, in a local lock, names the projects whose handlers its settings hold copies of: usually just ".".
	CopiesOf []string `json:"copiesOf,omitempty"`
	Found    Found    `json:"found,omitzero"`
}

// A Record is one installed entry.
type Record struct {
	Version string `json:"version,omitempty"`
	Source  Source `json:"source"`
	// Digest identifies the entry as it was built, whatever its version says.
	Digest string `json:"digest"`
	// Launcher is the version of the entry's launcher. With 1, which is all that format 1 knew, hooks share no handler.
	Launcher int `json:"launcher"`
	// Prebuilt lists the platforms, as os/arch, whose executables are among the Files.
	Prebuilt []string        `json:"prebuilt,omitempty"`
	Hooks    map[string]Hook `json:"hooks"`
	// Agents are those besides Claude Code in whose own files the entry's Go hooks are registered.
	Agents []string `json:"agents,omitempty"`
	// Files maps the name of each file in the scope to its digest.
	Files map[string]string `json:"files"`
	// Superseded is there only while an update is under way, or after one was interrupted.
	Superseded *Superseded `json:"superseded,omitempty"`
}

// A Hook is one hook of an installed entry. A bundle's own handlers count as a hook of its name.
type Hook struct {
	// SideEffects is nil where the author has not declared them.
	SideEffects *catalog.SideEffects `json:"sideEffects,omitempty"`
	// Handlers are as they would stand in the settings if the hook were alone; see [Lock.Registered].
	Handlers []claude.Registration `json:"handlers,omitempty"`
	// On stands for Handlers in the file, where all are a Go hook's usual ones. It is empty once the lock is read.
	On []Trigger `json:"on,omitempty"`
}

// Superseded is what earlier versions of an entry may have left, which is still rba's to replace.
type Superseded struct {
	Files    map[string][]string   `json:"files,omitempty"`
	Handlers []claude.Registration `json:"handlers,omitempty"`
}

// Found is what rba found empty and filled, so that uninstalling can leave it as it was.
// Whatever else is empty by then, rba made.
type Found struct {
	// NoSettings is set when there was no settings file.
	NoSettings bool `json:"noSettings,omitempty"`
	// BlankSettings is the text of a settings file that held only space.
	BlankSettings *string `json:"blankSettings,omitempty"`
	// EmptyValues maps the JSON pointer of an empty object or list in the settings to its text.
	EmptyValues  map[string]string `json:"emptyValues,omitempty"`
	EmptyFolders []string          `json:"emptyFolders,omitempty"`
	// Agents has the same for each other agent's file, whose folder is ".".
	Agents map[string]Found `json:"agents,omitempty"`
	// Subfolders has the same for each subfolder in which rba found more than that there were no settings.
	Subfolders map[string]Found `json:"subfolders,omitempty"`
}

// IsZero reports whether there is nothing to restore.
func (f Found) IsZero() bool {
	noted := len(f.EmptyValues) + len(f.EmptyFolders) + len(f.Agents) + len(f.Subfolders)
	return !f.NoSettings && f.BlankSettings == nil && noted == 0
}

func (f Found) clone() Found {
	f.EmptyValues, f.EmptyFolders = maps.Clone(f.EmptyValues), slices.Clone(f.EmptyFolders)
	return f
}

// isEmpty reports whether the lock has nothing to record, and so has no file.
func (l *Lock) isEmpty() bool { return len(l.Entries)+len(l.CopiesOf) == 0 }

// Names returns the names of the entries, sorted.
func (l *Lock) Names() []string { return sortedKeys(l.Entries) }

// IsDisabled reports whether a hook has been turned off.
func (l *Lock) IsDisabled(hook string) bool { return slices.Contains(l.Disabled, hook) }

// Owner returns the entry whose copy of a hook is the one to register, or "" when none has it.
// That is the standalone hook if it is installed, else the first bundle by name. The order of
// installing plays no part, so that two branches' locks merge.
func (l *Lock) Owner(hook string) string {
	if l.Entries[hook].has(hook) {
		return hook
	}
	for _, name := range l.Names() {
		if l.Entries[name].has(hook) {
			return name
		}
	}
	return ""
}

// Handlers returns a hook's own handlers, or none if it is not to fire.
func (l *Lock) Handlers(hook string) []claude.Registration {
	owner := l.Owner(hook)
	if owner == "" || l.IsDisabled(hook) {
		return nil
	}
	return l.Entries[owner].Hooks[hook].Handlers
}

// Registered returns the handlers that the settings should hold, by entry. An entry's Go hooks share theirs.
func (l *Lock) Registered() []claude.Registration {
	var all []claude.Registration
	for _, name := range l.Names() {
		all = append(all, l.registeredBy(name)...)
	}
	return all
}

func (l *Lock) registeredBy(entry string) []claude.Registration {
	firing := slices.DeleteFunc(l.Entries[entry].HookNames(), func(hook string) bool {
		return l.Owner(hook) != entry || l.IsDisabled(hook)
	})
	return l.Entries[entry].handlersOf(firing)
}

// HookNames returns the names of all the entries' hooks, sorted.
func (l *Lock) HookNames() []string {
	var names []string
	for _, record := range l.Entries {
		names = append(names, record.HookNames()...)
	}
	return sortedSet(names)
}

// knows reports whether rba wrote a handler just so, for any entry.
func (l *Lock) knows(r claude.Registration) bool {
	for _, record := range l.Entries {
		if record.knows(r) {
			return true
		}
	}
	return false
}

// clone copies all that a plan changes. Records are replaced, never changed.
func (l *Lock) clone() *Lock {
	c := *l
	c.Entries, c.Disabled = maps.Clone(l.Entries), slices.Clone(l.Disabled)
	c.Found = l.Found.clone()
	return &c
}

// HookNames returns the names of the entry's hooks, sorted. A nil Record has none.
func (r *Record) HookNames() []string {
	if r == nil {
		return nil
	}
	return sortedKeys(r.Hooks)
}

func (r *Record) has(hook string) bool {
	if r == nil {
		return false
	}
	_, ok := r.Hooks[hook]
	return ok
}

func (r *Record) unmergedHandlersOf(hooks []string) (handlers []claude.Registration) {
	for _, hook := range hooks {
		handlers = append(handlers, r.Hooks[hook].Handlers...)
	}
	return handlers
}

// handlersOf returns the handlers that the settings hold when just these of the entry's hooks fire.
func (r *Record) handlersOf(hooks []string) []claude.Registration {
	handlers := r.unmergedHandlersOf(hooks)
	if r.Launcher == 1 {
		return handlers
	}
	handlers = catalog.Locate(catalog.Merge(handlers))
	for i, handler := range handlers {
		handlers[i] = catalog.ForOtherAgents(handler)
	}
	return handlers
}

// knows reports whether rba wrote a handler just so, for this entry. A nil Record knows none.
func (r *Record) knows(handler claude.Registration) bool {
	if r == nil {
		return false
	}
	isLeft := r.Superseded != nil && slices.ContainsFunc(r.Superseded.Handlers, handler.Equal)
	return isLeft || slices.ContainsFunc(r.handlersOf(catalog.HooksOf(handler.Handler)), handler.Equal)
}

// allHandlers returns each hook's own handlers, and those that an earlier version may have left.
func (r *Record) allHandlers() []claude.Registration {
	var all []claude.Registration
	for _, name := range r.HookNames() {
		all = append(all, r.Hooks[name].Handlers...)
	}
	if r != nil && r.Superseded != nil {
		all = append(all, r.Superseded.Handlers...)
	}
	return all
}

// allFiles returns every file of the entry that may be on disk, with each digest that it may have.
func (r *Record) allFiles() map[string][]string {
	all := map[string][]string{}
	if r == nil {
		return all
	}
	if r.Superseded != nil {
		maps.Copy(all, r.Superseded.Files)
	}
	for name, digest := range r.Files {
		all[name] = append(slices.Clone(all[name]), digest)
	}
	return all
}

// superseding returns the record as it stands while it takes the place of an old one, and the
// settings still hold the outgoing handlers.
func (r *Record) superseding(old *Record, outgoing []claude.Registration) *Record {
	left := Superseded{Files: map[string][]string{}}
	for name, digests := range old.allFiles() {
		digests = slices.DeleteFunc(sortedSet(digests), func(d string) bool { return d == r.Files[name] })
		if len(digests) > 0 {
			left.Files[name] = digests
		}
	}
	for _, handler := range outgoing {
		if old.knows(handler) && !r.knows(handler) {
			left.Handlers = append(left.Handlers, handler)
		}
	}
	if len(left.Files)+len(left.Handlers) == 0 {
		return r
	}
	during := *r
	during.Superseded = &left
	return &during
}

// without returns the handlers that are not among the others.
func without(handlers, others []claude.Registration) []claude.Registration {
	return slices.DeleteFunc(slices.Clone(handlers), func(r claude.Registration) bool {
		return slices.ContainsFunc(others, r.Equal)
	})
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func sortedSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
