package install

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
)

func (in *Installer) restoreAll(ctx context.Context, lock *Lock, o Options) (*Plan, error) {
	return in.planEach(lock.Names(), o, func(name string) (*payload, error) {
		return in.restore(ctx, name, lock.Entries[name], o.platformsFor(lock.Entries[name]))
	})
}

// restore returns an entry just as the lock records it, for the given platforms. It needs the
// source only for what is not already in place.
func (in *Installer) restore(
	ctx context.Context, name string, record *Record, prebuilt []build.Platform,
) (*payload, error) {
	installed := in.inPlace(ctx, name, record, prebuilt)
	if installed != nil && !installed.lacksGo(ctx) {
		return installed, nil
	}
	var p *payload
	from, err := in.open(ctx, record.Source, "")
	if err == nil {
		p, err = in.prepare(ctx, from, name, prebuilt)
	}
	if err == nil && p.record.Digest != record.Digest {
		err = fmt.Errorf("%s now gives other files than the lock records; restore them from git, or move on with %s",
			record.Source, in.Scope.Command("update", name))
	}
	switch {
	case err == nil:
		p.record.Source = record.Source
		return p, nil
	case installed != nil:
		return installed, nil // compiling will say how to get Go
	}
	return nil, fmt.Errorf("%s has missing or edited files, and they cannot be restored: %w", name, err)
}

// lacksGo reports whether an executable can be had only from a source that comes with it.
func (p *payload) lacksGo(ctx context.Context) bool {
	compiles := slices.ContainsFunc(p.executables, func(e *executable) bool { return !e.folder.Prebuilt(e.platform) })
	return (compiles || p.cached != nil) && !build.HasGoFor(ctx, p.id)
}

// inPlace reads an entry back from the scope. It is nil unless all of it is there and works where it now lies.
func (in *Installer) inPlace(ctx context.Context, name string, record *Record, prebuilt []build.Platform) *payload {
	s := in.Scope
	if record.Superseded != nil || s.hasMoved(name, record) {
		return nil
	}
	p, dir := &payload{name: name, record: *record}, s.folder(name)
	for _, file := range sortedKeys(record.Files) {
		data, state := s.inspect(record, file)
		if state != intact {
			return nil
		}
		if len(record.Prebuilt) == 0 || !inFolder(path.Join(dir, catalog.LibexecDir), file) {
			p.files = append(p.files, catalog.File{Path: file, Data: data, Executable: bytes.HasPrefix(data, []byte("#!"))})
		}
	}
	entries := catalog.Load(os.DirFS(s.Path(dir))).Entries
	if len(entries) != 1 || !entries[0].Built {
		return nil
	}
	folder, err := build.Assemble(ctx, entries[0])
	if err != nil {
		return nil
	}
	for i, file := range p.files { // a script among the vendored Go modules is nothing to run
		isGoSource := folder.HasGo() && inFolder(path.Join(dir, catalog.SourceDir), file.Path)
		p.files[i].Executable = file.Executable && !isGoSource
	}
	p.id = folder.ID
	in.addExecutables(ctx, p, folder, prebuilt)
	if committed := len(p.record.Prebuilt) > 0; committed != (len(record.Prebuilt) > 0) {
		listed := slices.DeleteFunc(slices.Clone(folder.Files), func(f catalog.File) bool {
			return record.Files[path.Join(dir, f.Path)] == ""
		})
		if i := slices.IndexFunc(p.files, func(f catalog.File) bool { return f.Path == path.Join(dir, ignoreName) }); i >= 0 {
			p.files[i].Data = entryIgnoreFile(listed, committed).Data
		}
	}
	if p.recordFiles() != nil {
		return nil
	}
	for _, file := range p.files { // a file that has only been reformatted keeps its digest
		if sum := record.Files[file.Path]; s.isUnedited(record, file.Path, file.Data, sum) {
			p.record.Files[file.Path] = sum
		}
	}
	return p
}
