package build

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
)

// addArchive packs the source of the Go hooks, if there are any, together with a copy of the files that describe them.
func (f *Folder) addArchive(ctx context.Context, hooks []*catalog.Entry) (err error) {
	hooks = slices.DeleteFunc(slices.Clone(hooks), func(hook *catalog.Entry) bool { return !IsCompiled(hook) })
	if len(hooks) == 0 {
		return nil
	}
	if f.isOutline {
		f.source, err = emptyModule(hooks)
	} else {
		f.source, err = sourceFiles(ctx, hooks)
	}
	if err != nil {
		return err
	}
	describing := []string{catalog.ReadmeFile, catalog.PluginHooksFile, catalog.UnmergedFile}
	for _, hook := range hooks {
		dir := path.Join("hooks", hook.Name)
		describing = append(describing, path.Join(dir, catalog.MetaFile), path.Join(dir, catalog.ReadmeFile))
		if f.ID.Runners = append(f.ID.Runners, runnerOf(hook)); isIncluded(hook) {
			f.ID.Included = append(f.ID.Included, hook.Name)
		}
	}
	files := slices.Clone(f.source)
	for _, name := range describing {
		if f.index(name) >= 0 {
			files, f.packed = append(files, catalog.File{Path: name, Data: f.get(name)}), append(f.packed, name)
		}
	}
	sortFiles(files)
	archive, err := catalog.Tar(files)
	if err != nil {
		return err
	}
	f.ID.Digest, f.ID.Archive, f.ID.Go = digest(f.source), buildid.Pin(archive), goVersionOf(f.source)
	if err := f.reserve(catalog.SourceDir, catalog.LibexecDir); err != nil {
		return err
	}
	return f.add(catalog.File{Path: catalog.ArchiveFile, Data: catalog.Store(archive)})
}

// isIncluded reports whether a hook is one of rba's own, from the built-in catalog or from a checkout of rba.
func isIncluded(hook *catalog.Entry) bool {
	module, err := hooksModule(hook.Catalog)
	return err == nil && module.isOwn() && len(catalog.Builtin().Named(hook.Name)) > 0
}

func goVersionOf(source []catalog.File) string {
	goMod := (&Folder{Files: source}).get(path.Join(catalog.SourceDir, "go.mod"))
	module, err := modfile.ParseLax("go.mod", goMod, nil)
	if err != nil || module.Go == nil {
		module = ownModule().file
	}
	return strings.TrimSuffix(module.Go.Version, ".0")
}

// IsOwnCode reports whether an entry's executable has just the code that this rba has for the same hooks.
func IsOwnCode(ctx context.Context, id buildid.ID) bool {
	if !id.AllIncluded() {
		return false
	}
	hooks, err := catalog.Builtin().Select(id.Included)
	if err != nil {
		return false
	}
	source, err := sourceFiles(ctx, hooks)
	return err == nil && digest(source) == id.Digest
}

// Installed returns the files that go into a project, under a build-id that says where they came from.
// One that the archive holds too is left out, unless a script, a skill or a handler names it.
func (f *Folder) Installed(from buildid.Origin) (buildid.ID, []catalog.File) {
	if f.ID.Archive == "" {
		return f.ID, f.Files
	}
	id := f.ID
	id.Origin = from
	var files []catalog.File
	for _, file := range f.Files {
		if file.Path == catalog.BuildIDFile {
			file.Data = id.Text()
		}
		if !slices.Contains(f.packed, file.Path) || f.names(file.Path) {
			files = append(files, file)
		}
	}
	return id, files
}

func (f *Folder) names(name string) bool {
	inFile := func(file catalog.File) bool {
		isRBAs := slices.Contains(f.packed, file.Path) || file.Path == catalog.ArchiveFile
		return !isRBAs && bytes.Contains(file.Data, []byte("/"+name))
	}
	inHandler := func(r claude.Registration) bool {
		return strings.Contains(r.Handler.Command+strings.Join(r.Handler.Args, " "), "/"+name)
	}
	return slices.ContainsFunc(f.Files, inFile) || slices.ContainsFunc(f.Handlers, inHandler)
}

// Origin returns what lets the launcher fetch the folder's executables from the repository that it lies in.
// It is empty when none came with the folder.
func (f *Folder) Origin(url, commit, folder string) (buildid.Origin, error) {
	origin := buildid.Origin{URL: url, Commit: commit, Folder: folder}
	for _, p := range AllPlatforms {
		if !f.Prebuilt(p) {
			continue
		}
		executable, err := f.entry.ReadFile(ExecutablePath(f.ID, p))
		if err != nil {
			return origin, err
		}
		origin.Pins = append(origin.Pins, p.String()+"="+buildid.Pin(executable))
	}
	if len(origin.Pins) == 0 {
		return buildid.Origin{}, nil
	}
	return origin, nil
}
