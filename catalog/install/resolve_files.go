package install

import (
	"bytes"
	"context"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/conflict"
)

// planFiles gives each entry the files of the version that the merged lock records. It takes them from git, since
// the entry's source may be out of reach or have moved on. It leaves what someone has edited for restoring to report.
func (r *resolver) planFiles(ctx context.Context) error {
	r.digests = map[string][]string{}
	for _, lock := range r.known {
		for _, record := range lock.Entries {
			for file, digests := range record.allFiles() {
				r.digests[file] = append(r.digests[file], digests...)
			}
		}
	}
	for _, entry := range namesIn(r.known) {
		var files []string
		for _, side := range r.sides {
			files = append(files, sortedKeys(side.Entries[entry].allFiles())...)
		}
		for _, file := range sortedSet(files) {
			if err := r.planFile(ctx, entry, file); err != nil {
				return err
			}
		}
		if err := r.planDerived(entry); err != nil {
			return err
		}
	}
	return nil
}

func namesIn(locks []*Lock) (names []string) {
	for _, lock := range locks {
		names = append(names, lock.Names()...)
	}
	return sortedSet(names)
}

func (r *resolver) planFile(ctx context.Context, entry, file string) error {
	if err := r.scope.checkLinks(file); err != nil {
		return err
	}
	name, wanted := r.scope.Path(file), r.merged.Entries[entry].allFiles()[file]
	data, exists, err := readFile(name)
	switch {
	case err != nil:
		return err
	case exists && hasDigest(file, data, wanted...), !exists && wanted == nil:
		return nil
	case exists && r.isEdited(ctx, file, data):
		return nil
	}
	for _, version := range r.versions(ctx, file, data) {
		if hasDigest(file, version, wanted...) {
			isProgram := path.Base(path.Dir(file)) == catalog.LibexecDir || bytes.HasPrefix(version, []byte("#!"))
			mode := catalog.File{Executable: isProgram}.Mode()
			r.resolves(name, func(d Disk) error { return d.Write(name, version, mode) })
			return nil
		}
	}
	if exists && !r.merged.hasElsewhere(entry, file) {
		r.planRemoval(file) // if it is wanted, restoring gets it from the source
	}
	return nil
}

// versions returns what a file may have been before the merge.
func (r *resolver) versions(ctx context.Context, file string, data []byte) [][]byte {
	ours, theirs, _ := conflict.Split(data) // whatever comes of that counts only if it has a known digest
	return append(r.git.Versions(ctx, r.scope.Path(file)), ours, theirs)
}

// isEdited reports whether a file has anything that is neither rba's nor the merge's doing.
func (r *resolver) isEdited(ctx context.Context, file string, data []byte) bool {
	if hasDigest(file, data, r.digests[file]...) {
		return false
	}
	if !conflict.HasMarkers(data) && !r.git.IsMergedFromBoth(ctx, r.scope.Path(file), data) {
		return true
	}
	// Entries have files that are much alike. So git takes one entry's going and another's coming for a move, and
	// merges the files of the two.
	var installed [][]byte
	for twin, digests := range r.digests {
		if path.Base(twin) != path.Base(file) {
			continue
		}
		for _, version := range r.versions(ctx, twin, data) {
			if hasDigest(twin, version, digests...) {
				installed = append(installed, version)
			}
		}
	}
	return !conflict.IsBlend(data, installed)
}

// hasElsewhere reports whether a file is another entry's.
func (l *Lock) hasElsewhere(entry, file string) bool {
	return slices.ContainsFunc(l.Names(), func(other string) bool {
		return other != entry && l.Entries[other].Files[file] != ""
	})
}

// planDerived removes the files that follow from the lock, where that no longer calls for them.
func (r *resolver) planDerived(entry string) error {
	var unwanted []string
	if r.merged.Entries[entry] == nil && !r.scope.hasFile(path.Join(r.scope.folder(entry), catalog.BuildIDFile)) {
		unwanted = append(unwanted, r.scope.handlersFile(entry))
	}
	hadScript := slices.ContainsFunc(r.known, func(side *Lock) bool { return side.script(entry) != nil })
	if hadScript && r.merged.script(entry) == nil {
		unwanted = append(unwanted, r.scope.script(entry))
	}
	for _, file := range unwanted {
		if err := r.scope.checkLinks(file); err != nil {
			return err
		}
		if r.scope.hasFile(file) {
			r.planRemoval(file)
		}
	}
	return nil
}

func (r *resolver) planRemoval(file string) {
	name, prune := r.scope.Path(file), r.prunable(file)
	r.resolves(name, func(d Disk) error { return d.Remove(name, prune...) })
}

func (r *resolver) prunable(file string) []string {
	return r.scope.prunable([]string{file}, r.merged.Found)
}
