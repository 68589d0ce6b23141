package install

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/lazy"
)

// An EntryChange is what a plan does to one entry.
type EntryChange struct {
	Name string
	// Old is nil for an entry that is new, and New for one that goes.
	Old, New *Record
	Files    []FileChange
	// Built is the build-id of the entry as it will be.
	Built buildid.ID
	// FillsCache is set when this machine is still to get the entry's executable.
	FillsCache bool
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
	Path   string
	Action Action
	// Members are the changes inside an archive, each named as the file would be once unpacked.
	Members []FileChange
	// Packed is set on a file that is removed because the entry's archive takes its place.
	Packed   bool
	old, new []byte
}

// Diff returns the change as a unified diff, or "" for a file that is not text.
func (f FileChange) Diff() string {
	if len(f.Members) > 0 {
		var diff strings.Builder
		for _, member := range f.Members {
			diff.WriteString(member.Diff())
		}
		return diff.String()
	}
	if f.Packed || !layout.IsText(f.old) || !layout.IsText(f.new) {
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

var stamp = lazy.Regexp(`\b[0-9a-f]{16,64}\b`)

// openArchive fills in the members of the archive among an entry's changes. Files that move into it,
// as those of launcher 1 do, are compared with their copies there.
func openArchive(folder string, changes []FileChange) {
	i := slices.IndexFunc(changes, func(f FileChange) bool { return f.Path == path.Join(folder, catalog.ArchiveFile) })
	if i < 0 || changes[i].Action == Removed {
		return
	}
	before, after := membersOf(folder, changes[i].old), membersOf(folder, changes[i].new)
	for j, change := range changes {
		_, isPacked := after[change.Path]
		if change.Action == Removed && (isPacked || inFolder(path.Join(folder, catalog.SourceDir), change.Path)) {
			before[change.Path], changes[j].Packed = change.old, true
		}
	}
	for _, name := range sortedSet(slices.Concat(sortedKeys(before), sortedKeys(after))) {
		member := FileChange{Path: name, Action: Changed, old: before[name], new: after[name]}
		switch {
		case member.old == nil:
			member.Action = Added
		case member.new == nil:
			member.Action = Removed
		case bytes.Equal(member.old, member.new):
			continue
		}
		changes[i].Members = append(changes[i].Members, member)
	}
}

func membersOf(folder string, archive []byte) map[string][]byte {
	members := map[string][]byte{}
	files, _ := catalog.Unpack(archive) // one that is missing or damaged has nothing to compare
	for _, file := range files {
		members[path.Join(folder, file.Path)] = file.Data
	}
	return members
}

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
	holds := func(kind claude.ComponentKind) bool { return inFolder(kind.Folder, file) }
	return slices.ContainsFunc(claude.ComponentKinds, holds)
}
