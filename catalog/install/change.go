package install

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// An EntryChange is what a plan does to one entry.
type EntryChange struct {
	Name string
	// Old is nil for an entry that is new, and New for one that goes.
	Old, New *Record
	Files    []FileChange
	// HasGo is set when the entry needs an executable.
	HasGo bool
}

// An Action is what becomes of a file or a hook.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
)

// A FileChange is what a plan does to one file.
type FileChange struct {
	// Path is the file's name in its scope.
	Path     string
	Action   Action
	old, new []byte
}

// Diff returns the change as a unified diff, or "" for a file that is not text.
func (f FileChange) Diff() string {
	if !isText(f.old) || !isText(f.new) {
		return ""
	}
	lines := func(data []byte) string { return strings.ReplaceAll(string(data), "\r\n", "\n") }
	return udiff.Unified("a/"+f.Path, "b/"+f.Path, lines(f.old), lines(f.new))
}

// IsRoutine reports whether the change is only a new digest, in build-id or in the plugin's version.
func (f FileChange) IsRoutine() bool {
	isStamped := path.Base(f.Path) == catalog.BuildIDFile || strings.HasSuffix(f.Path, "/"+catalog.PluginFile)
	return isStamped && bytes.Equal(stamp().ReplaceAll(f.old, nil), stamp().ReplaceAll(f.new, nil))
}

var stamp = lazy.Regexp(`\b[0-9a-f]{16}\b`)

// A HookChange is how one hook differs between two versions of an entry.
type HookChange struct {
	Name   string
	Action Action
	// Gained and Lost are the handlers that only the new and only the old version has.
	Gained, Lost           []claude.Registration
	OldEffects, NewEffects *catalog.SideEffects
}

// Hooks returns the hooks whose handlers or side effects change.
func (c EntryChange) Hooks() []HookChange {
	var changes []HookChange
	before, after := cmp.Or(c.Old, &Record{}), cmp.Or(c.New, &Record{})
	for _, name := range sortedSet(slices.Concat(before.HookNames(), after.HookNames())) {
		old, next := before.Hooks[name], after.Hooks[name]
		change := HookChange{
			Name: name, Action: Changed, OldEffects: old.SideEffects, NewEffects: next.SideEffects,
			Gained: without(next.Handlers, old.Handlers), Lost: without(old.Handlers, next.Handlers),
		}
		switch {
		case !before.has(name):
			change.Action = Added
		case !after.has(name):
			change.Action = Removed
		case len(change.Gained)+len(change.Lost) == 0 && old.SideEffects.String() == next.SideEffects.String():
			continue
		}
		changes = append(changes, change)
	}
	return changes
}

// Components names the skills, agents and the like that the entry brings, as skills/review.
func (r *Record) Components() []string {
	var names []string
	for file := range r.Files {
		parts := strings.Split(file, "/")
		if parts[0] == "skills" {
			names = append(names, parts[0]+"/"+parts[1])
		} else if isComponent(file) {
			names = append(names, strings.TrimSuffix(file, ".md"))
		}
	}
	return sortedSet(names)
}

func isComponent(file string) bool {
	return slices.ContainsFunc(components, func(c component) bool { return inFolder(c.folder, file) })
}
