// Package build turns an entry into the folder that goes to a marketplace or a project: its
// scripts, the launcher, and the source of one static executable that holds its Go hooks.
package build

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
)

// A Folder is a built entry, in memory. Whatever the entry's kind, it is laid out as a plugin.
type Folder struct {
	Name, Version string
	// Digest changes when any file does.
	Digest string
	// Files are sorted by path. Executables are not among them; see [Folder.Executable].
	Files []catalog.File
	// Handlers name the folder as ${CLAUDE_PLUGIN_ROOT}; see [Folder.HandlersAt].
	Handlers []claude.Registration
	// Warnings name the files of the entry that were left out.
	Warnings []string

	entry *catalog.Entry
	// sourceDigest is that of src/, and empty when there is no Go hook.
	sourceDigest string
}

// Assemble lays out an entry's folder. It compiles nothing and runs none of the entry's code. It
// needs Go only to vendor the modules that Go hooks import.
func Assemble(ctx context.Context, entry *catalog.Entry) (*Folder, error) {
	hooks, err := readableHooks(entry)
	if err != nil {
		return nil, err
	}
	f := &Folder{Name: entry.Name, Version: cmp.Or(entry.Meta.Version, "0.0.0"), entry: entry}
	if entry.Built {
		err = f.readBuilt()
	} else {
		err = f.assemble(ctx, hooks)
	}
	if err != nil {
		return nil, err
	}
	sortFiles(f.Files)
	f.Digest = digest(f.Files)
	return f, nil
}

// HasGo reports whether the folder has Go hooks, and so needs an executable.
func (f *Folder) HasGo() bool { return f.sourceDigest != "" }

// readBuilt takes a folder that rba build wrote earlier as it is.
func (f *Folder) readBuilt() error {
	data, err := f.entry.ReadFile(catalog.BuildIDFile)
	if err != nil {
		return err
	}
	id := parseBuildID(data)
	f.Version, f.sourceDigest, f.Handlers = cmp.Or(id.version, f.Version), id.digest, f.entry.Handlers
	f.Files, err = f.entry.Files(func(path string) bool { return path == catalog.LibexecDir || path == ".gitignore" })
	if err != nil {
		return err
	}
	sortFiles(f.Files)
	for i, file := range f.Files {
		f.Files[i].Executable = file.Executable || file.Path == catalog.LauncherFile || slices.Contains(id.scripts, file.Path)
	}
	if f.HasGo() && digest(f.source()) != f.sourceDigest {
		return fmt.Errorf("%s has changed since it was built; run rba build again in its catalog", f.entry.Path(catalog.SourceDir))
	}
	return nil
}

// source returns the files of src/.
func (f *Folder) source() []catalog.File {
	return slices.DeleteFunc(slices.Clone(f.Files), func(file catalog.File) bool {
		return !strings.HasPrefix(file.Path, catalog.SourceDir+"/")
	})
}

func readableHooks(entry *catalog.Entry) ([]*catalog.Entry, error) {
	if entry.Err != nil {
		return nil, entry.Err
	}
	hooks, err := entry.Hooks()
	for _, hook := range hooks {
		err = cmp.Or(err, hook.Err)
	}
	return hooks, err
}

// WriteFiles writes files below a folder that nothing else is using yet.
func WriteFiles(dir string, files ...catalog.File) error {
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Data, file.Mode()); err != nil {
			return err
		}
	}
	return nil
}

func sortFiles(files []catalog.File) {
	slices.SortFunc(files, func(a, b catalog.File) int { return cmp.Compare(a.Path, b.Path) })
}

// digest covers the paths and contents of sorted files. Modes do not survive every checkout.
func digest(files []catalog.File) string {
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%q %d\n", file.Path, len(file.Data))
		hash.Write(file.Data)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
