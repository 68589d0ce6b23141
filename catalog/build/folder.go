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

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
)

// A Folder is a built entry, in memory. Whatever the entry's kind, it is laid out as a plugin.
type Folder struct {
	Name, Version string
	// Digest changes when any file does.
	Digest string
	// Files are sorted by path. Executables are not among them; see [Folder.Executable].
	Files []catalog.File
	// ID is what the build-id among the files says.
	ID buildid.ID
	// Handlers are each for one hook, as before [catalog.Merge]. They name the folder as
	// ${CLAUDE_PLUGIN_ROOT}; see [Folder.HandlersAt].
	Handlers []claude.Registration
	// Warnings name the files of the entry that were left out.
	Warnings []string
	// Unused are the files of a plugin that nothing in it uses, which were left out too.
	Unused []string

	entry *catalog.Entry
	// source is the Go module, sorted, and packed the paths of the files that the archive holds besides.
	source []catalog.File
	packed []string
	// isOutline is set where the source is only its go.mod.
	isOutline bool
}

// Assemble lays out an entry's folder. It compiles nothing and runs none of the entry's code. It
// needs Go only to vendor modules that a team's Go hooks import and rba does not carry.
func Assemble(ctx context.Context, entry *catalog.Entry) (*Folder, error) {
	return newFolder(ctx, entry, false)
}

// Outline is [Assemble] without the Go code, which is slow to gather and may need Go. The folder has the
// right paths and handlers, but not the right archive or digests, so it is only for describing.
func Outline(entry *catalog.Entry) (*Folder, error) {
	return newFolder(context.Background(), entry, true)
}

func newFolder(ctx context.Context, entry *catalog.Entry, isOutline bool) (*Folder, error) {
	hooks, err := readableHooks(entry)
	if err != nil {
		return nil, err
	}
	f := &Folder{Name: entry.Name, Version: cmp.Or(entry.Meta.Version, "0.0.0"), entry: entry, isOutline: isOutline}
	if entry.Built {
		err = f.readBuilt()
	} else {
		err = f.assemble(ctx, hooks)
	}
	if err != nil {
		return nil, err
	}
	sortFiles(f.Files)
	f.Digest = f.digest()
	return f, nil
}

// HasGo reports whether the folder has Go hooks, and so needs an executable.
func (f *Folder) HasGo() bool { return f.ID.Digest != "" }

// digest leaves the archive to the pin in the build-id, which does not depend on how it was compressed.
func (f *Folder) digest() string {
	files := slices.DeleteFunc(slices.Clone(f.Files), func(file catalog.File) bool {
		return f.ID.Archive != "" && file.Path == catalog.ArchiveFile
	})
	return f.shorten(digest(files))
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
	return hex.EncodeToString(hash.Sum(nil))[:buildid.DigestLength]
}
