package build

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
)

// readBuilt takes a folder that rba build wrote earlier as it is.
func (f *Folder) readBuilt() error {
	data, err := f.entry.ReadFile(catalog.BuildIDFile)
	if err != nil {
		return err
	}
	if f.ID = buildid.Parse(data); f.ID.Launcher < 1 || f.ID.Launcher > buildid.Launcher {
		return fmt.Errorf("%s was built by a later rba; upgrade this one", f.entry.Path("."))
	}
	f.Version, f.Handlers = cmp.Or(f.ID.Version, f.Version), f.entry.Unmerged()
	f.Files, err = f.entry.Files(func(path string) bool {
		return slices.Contains([]string{catalog.LibexecDir, catalog.HandlersFile, ".gitignore"}, path)
	})
	if err != nil {
		return err
	}
	sortFiles(f.Files)
	for i, file := range f.Files {
		isRun := file.Path == catalog.LauncherFile && f.ID.Launcher == 1
		f.Files[i].Executable = file.Executable || isRun || slices.Contains(f.ID.Scripts, file.Path)
	}
	if !f.HasGo() {
		return nil
	}
	if changed := cmp.Or(f.readSource(), f.changedHandlers()); changed != "" {
		return fmt.Errorf("%s has changed since it was built; run rba build again in its catalog", f.entry.Path(changed))
	}
	return nil
}

// readSource finds the Go module, and returns the name of its file or folder if that is not what the build-id says.
func (f *Folder) readSource() (changed string) {
	files, place := f.Files, catalog.SourceDir
	if f.ID.Launcher > 1 {
		place = catalog.ArchiveFile
		archive, err := catalog.Decompress(f.get(place))
		if err != nil || buildid.Pin(archive) != f.ID.Archive {
			return place
		}
		if files, err = catalog.Unpack(f.get(place)); err != nil {
			return place
		}
	}
	for _, file := range files {
		if catalog.IsSource(file) {
			f.source = append(f.source, file)
		} else if f.ID.Launcher > 1 {
			f.packed = append(f.packed, file.Path)
		}
	}
	if f.shorten(digest(f.source)) != f.ID.Digest {
		return place
	}
	return ""
}

// changedHandlers names hooks.json if its handlers, which validation reads, are not those that would be installed.
func (f *Folder) changedHandlers() (changed string) {
	if !f.entry.Has(catalog.UnmergedFile) {
		return ""
	}
	merged := catalog.Merge(f.Handlers)
	isNew := func(r claude.Registration) bool { return !slices.ContainsFunc(f.entry.Handlers, r.Equal) }
	if len(merged) != len(f.entry.Handlers) || slices.ContainsFunc(merged, isNew) {
		return catalog.PluginHooksFile
	}
	return ""
}

// shorten cuts a digest to the length that it has in the folder's version of the format.
func (f *Folder) shorten(digest string) string {
	if f.ID.Launcher == 1 {
		return digest[:16]
	}
	return digest
}
