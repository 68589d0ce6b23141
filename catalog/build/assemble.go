package build

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/newline"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/templates"
)

// gitAttributes keep a CRLF checkout, or a filter such as that of Git LFS, from breaking the launcher and
// every digest. They also keep the entry out of its project's language statistics.
const gitAttributes = "* -text linguist-vendored\n" + catalog.ArchiveFile + " -filter\n"

func (f *Folder) assemble(ctx context.Context, hooks []*catalog.Entry) error {
	if f.entry.Kind == catalog.Bundle {
		own, err := f.bundleFiles()
		if err != nil {
			return err
		}
		f.Files = own
		for _, r := range f.entry.OwnHandlers() {
			r.Handler = launch(f.entry, rewriteWords(r.Handler, canonicalRoot))
			f.Handlers = append(f.Handlers, r)
		}
	}
	for _, hook := range hooks {
		files, err := f.hookFiles(hook)
		if err != nil {
			return err
		}
		if err := f.add(files...); err != nil {
			return err
		}
		f.Handlers = append(f.Handlers, hookHandlers(f.entry, hook)...)
	}
	if err := f.moveOptions(); err != nil {
		return err
	}
	f.ID = f.newBuildID()
	f.ID.Watching = f.watching(hooks)
	if err := f.addRecorder(); err != nil {
		return err
	}
	if err := f.describe(hooks); err != nil {
		return err
	}
	if err := f.addArchive(ctx, hooks); err != nil {
		return err
	}
	if err := f.reserve(catalog.HandlersFile); err != nil {
		return err
	}
	err := f.add(
		catalog.File{Path: catalog.LauncherFile, Data: templates.Launcher},
		catalog.File{Path: catalog.BuildIDFile, Data: f.ID.Text()},
		catalog.File{Path: ".gitattributes", Data: []byte(gitAttributes)},
	)
	if err != nil {
		return err
	}
	return f.writeManifest()
}

func (f *Folder) newBuildID() buildid.ID {
	id := buildid.ID{Launcher: buildid.Launcher, Entry: f.Name, Version: f.Version}
	for _, r := range f.Handlers {
		if hook := catalog.HookOf(r.Handler); r.IsGuard() && !slices.Contains(id.Always, hook) {
			id.Always = append(id.Always, hook)
		}
	}
	for _, file := range f.Files {
		if file.Executable && !strings.ContainsAny(file.Path, ":'\n") && !strings.Contains(file.Path, "node_modules/") {
			id.Scripts = append(id.Scripts, file.Path)
		}
	}
	return id
}

// bundleFiles returns what a bundle's author wrote.
func (f *Folder) bundleFiles() ([]catalog.File, error) {
	files, err := f.sharedFiles(f.entry, func(name string) bool {
		// A plugin may be the whole of a repository, with that project's settings and builds in it.
		return isGitControl(name) || name == catalog.TestsFile || name == places.Dir || name == catalog.MarketplaceFile ||
			f.entry.Has(path.Join(name, markerFile))
	})
	files = slices.DeleteFunc(files, func(file catalog.File) bool {
		return file.Path == catalog.LauncherFile && IsLauncher(file.Data)
	})
	return asScripts(files), err
}

// hookFiles returns a hook's metadata, manual and scripts, where they go in the built entry.
func (f *Folder) hookFiles(hook *catalog.Entry) ([]catalog.File, error) {
	hasScripts := slices.ContainsFunc(hook.Handlers, isScript)
	files, err := f.sharedFiles(hook, func(name string) bool {
		if name == catalog.MetaFile || name == catalog.ReadmeFile {
			return false
		}
		isForTests := name == catalog.TestsFile || name == "testdata"
		isSource := IsCompiled(hook) && strings.HasSuffix(name, ".go")
		return !hasScripts || isGitControl(name) || name == catalog.HooksFile || isForTests || isSource
	})
	for i, file := range files {
		dir := scriptDir(f.entry, hook)
		if file.Path == catalog.MetaFile || file.Path == catalog.ReadmeFile {
			dir, files[i].Data = path.Join("hooks", hook.Name), newline.ToLF(file.Data)
		}
		files[i].Path = path.Join(dir, file.Path)
	}
	return asScripts(files), err
}

// scriptDir returns the folder of a hook's scripts in a built entry.
func scriptDir(entry, hook *catalog.Entry) string {
	if entry == hook {
		return ""
	}
	return path.Join("hooks", hook.Name)
}

// asScripts makes scripts runnable even if their catalog was checked out on Windows.
func asScripts(files []catalog.File) []catalog.File {
	for i, file := range files {
		shebang := bytes.HasPrefix(file.Data, []byte("#!"))
		files[i].Executable = file.Executable || shebang
		if (shebang || path.Ext(file.Path) == ".sh") && bytes.IndexByte(file.Data, 0) < 0 {
			files[i].Data = newline.ToLF(file.Data)
		}
	}
	return files
}

// isGitControl selects the files that could keep part of a built entry out of a commit, or alter it.
func isGitControl(name string) bool {
	return path.Base(name) == ".gitignore" || path.Base(name) == ".gitattributes"
}

// IsLauncher reports whether a file is the launcher, of this or any other version.
func IsLauncher(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 100)], []byte("# rba launcher"))
}

func (f *Folder) add(files ...catalog.File) error {
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Path
	}
	if err := f.reserve(names...); err != nil {
		return err
	}
	f.Files = append(f.Files, files...)
	return nil
}

// reserve fails if the author has used any of these paths for a file or a folder.
func (f *Folder) reserve(names ...string) error {
	taken := map[string]bool{}
	for _, file := range f.Files {
		for name := file.Path; name != "." && !taken[name]; name = path.Dir(name) {
			taken[name] = true
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return taken[name] }); i >= 0 {
		return fmt.Errorf("%s: a built entry needs this name for a file of its own; rename yours", f.entry.Path(names[i]))
	}
	return nil
}
