package install

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/conflict"
	"github.com/rba/rba/internal/newline"
)

// mergeLock finds the sides of the lock, and merges them.
func (r *resolver) mergeLock(ctx context.Context) error {
	name := r.scope.LockPath()
	data, _, err := readFile(name)
	if err != nil {
		return err
	}
	var stages conflict.Stages
	var isStaged bool
	if conflict.HasMarkers(data) || r.isMerging {
		stages, isStaged = r.git.Stages(ctx, name)
	}
	if isConflicted := conflict.HasMarkers(data) || (isStaged && isKeptByOneSide(data, stages)); !isConflicted {
		r.merged, err = r.scope.ReadLock()
		r.sides = []*Lock{r.merged}
		return err
	}
	if !isStaged {
		var closed bool
		if stages.Ours, stages.Theirs, closed = conflict.Split(data); !closed {
			return fmt.Errorf("%s: a conflict in it lacks its last marker; restore the file from git", name)
		}
	}
	for _, text := range [][]byte{stages.Ours, stages.Theirs} {
		side, err := r.parseSide(text)
		if err != nil {
			return fmt.Errorf("one side of the conflict in the lock cannot be read: %w", jsondoc.InFile(name, err))
		}
		r.sides = append(r.sides, side)
	}
	base, err := r.parseSide(stages.Base)
	if err != nil {
		base = &Lock{} // then all that a side has counts as its own
	}
	r.merged = r.mergeSides(base, isStaged)
	return nil
}

// isKeptByOneSide reports whether a file is as one side left it, where the other has deleted it.
// It has no markers then.
func isKeptByOneSide(data []byte, s conflict.Stages) bool {
	isOneSided := s.Ours == nil || s.Theirs == nil
	return isOneSided && bytes.Equal(newline.ToLF(data), newline.ToLF(slices.Concat(s.Ours, s.Theirs)))
}

func (r *resolver) parseSide(text []byte) (*Lock, error) {
	if text == nil {
		return newLock(), nil
	}
	return r.scope.parseLock(text)
}

func (r *resolver) mergeSides(base *Lock, isBaseKnown bool) *Lock {
	ours, theirs, merged := r.sides[0], r.sides[1], newLock()
	for _, name := range namesIn(r.sides) {
		old, our, their := base.Entries[name], ours.Entries[name], theirs.Entries[name]
		only, wasInstalled := cmp.Or(our, their), old != nil || !isBaseKnown
		switch {
		case our != nil && their != nil:
			merged.Entries[name] = r.mergeRecords(name, cmp.Or(old, &Record{}), our, their)
		case wasInstalled && !slices.ContainsFunc(sortedKeys(only.Files), r.scope.hasFile):
			// One side has uninstalled it, and git has removed its files.
		default:
			merged.Entries[name] = only
			if old != nil {
				r.warnf("one side uninstalled %s and the other changed it, so it stays; %s removes it",
					name, r.scope.Command("uninstall", name))
			}
		}
	}
	// A side that has uninstalled everything has no lock, and so no say in the rest.
	if ours.isEmpty() {
		ours = base
	} else if theirs.isEmpty() {
		theirs = base
	}
	merged.Disabled = mergeSets(base.Disabled, ours.Disabled, theirs.Disabled)
	merged.Subfolders = mergeSets(base.Subfolders, ours.Subfolders, theirs.Subfolders)
	merged.CopiesOf = mergeSets(base.CopiesOf, ours.CopiesOf, theirs.CopiesOf)
	merged.Found = ours.Found.with(theirs.Found)
	return merged
}

func (s *Scope) hasFile(file string) bool {
	_, err := os.Lstat(s.Path(file))
	return err == nil
}

// mergeRecords takes one side's version of an entry whole, since a blend of two was never built or tested.
func (r *resolver) mergeRecords(name string, base, ours, theirs *Record) *Record {
	kept, other := ours, theirs
	if prefersTheirs(base, ours, theirs) {
		kept, other = theirs, ours
	}
	switch {
	case other.Digest != kept.Digest && other.Digest != base.Digest:
		r.warnf("both sides changed %s; it stays at %s, and not at %s. %s moves it on", name,
			kept.release().describe(), other.release().describe(), r.scope.Command("update", name))
	case other.Source != kept.Source && other.Source != base.Source:
		r.warnf("%s comes from %s, and not as on the other side from %s", name, kept.Source, other.Source)
	}
	if !slices.Equal(other.Prebuilt, kept.Prebuilt) && !slices.Equal(other.Prebuilt, base.Prebuilt) {
		r.warnf("the other side's choice of executables for %s (%s) is not kept; %s makes one", name,
			cmp.Or(strings.Join(other.Prebuilt, ", "), "none"), r.scope.Command("install", name, "--prebuilt"))
	}
	return kept.withAgents(mergeSets(base.Agents, ours.Agents, theirs.Agents))
}

// prefersTheirs goes by who has changed the entry, and then by the later version. Ours wins a tie.
func prefersTheirs(base, ours, theirs *Record) bool {
	switch {
	case ours.Digest == theirs.Digest && base.Digest == "":
		return len(theirs.Prebuilt) > len(ours.Prebuilt)
	case ours.Digest == theirs.Digest:
		return reflect.DeepEqual(ours.withAgents(nil), base.withAgents(nil))
	case ours.Digest == base.Digest, theirs.Digest == base.Digest:
		return ours.Digest == base.Digest
	}
	byVersion := semver.Compare("v"+theirs.Version, "v"+ours.Version)
	return cmp.Or(byVersion, cmp.Compare(theirs.Launcher, ours.Launcher)) > 0
}

func (r *Release) describe() string {
	return strings.TrimSpace(fmt.Sprintf("%s (%.8s) from %s", r.Version, r.Digest, r.Source))
}

// mergeSets keeps what either side has added, and what neither has removed.
func mergeSets(base, ours, theirs []string) []string {
	return slices.DeleteFunc(sortedSet(slices.Concat(ours, theirs)), func(item string) bool {
		isOnBothSides := slices.Contains(ours, item) && slices.Contains(theirs, item)
		return slices.Contains(base, item) && !isOnBothSides
	})
}

// with returns all that either side found empty. It is put back only where it is empty again.
func (f Found) with(other Found) Found {
	both := Found{
		NoSettings: f.NoSettings || other.NoSettings, BlankSettings: cmp.Or(f.BlankSettings, other.BlankSettings),
		EmptyValues: map[string]string{}, EmptyFolders: sortedSet(slices.Concat(f.EmptyFolders, other.EmptyFolders)),
		Agents: foundInEither(f.Agents, other.Agents), Subfolders: foundInEither(f.Subfolders, other.Subfolders),
	}
	maps.Copy(both.EmptyValues, other.EmptyValues)
	maps.Copy(both.EmptyValues, f.EmptyValues)
	return both
}

func foundInEither(ours, theirs map[string]Found) map[string]Found {
	both := map[string]Found{}
	for _, name := range slices.Concat(sortedKeys(ours), sortedKeys(theirs)) {
		both[name] = ours[name].with(theirs[name])
	}
	return both
}

func (r *resolver) planLock() error {
	if len(r.sides) == 1 {
		return nil
	}
	name := r.scope.LockPath()
	text, err := r.merged.text()
	data, _, _ := readFile(name) // it has just been read
	switch {
	case err != nil, bytes.Equal(text, newline.ToLF(data)):
	case r.merged.isEmpty():
		r.resolves(name, func(d Disk) error { return d.Remove(name, r.prunable(r.scope.lock)...) })
	default:
		r.resolves(name, func(d Disk) error { return d.Edit(name, text) })
	}
	return err
}
