package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
)

// Limits on what one imported hook brings along.
const (
	maxImportedFiles = 500
	maxImportedSize  = 32 << 20
)

// A luggage is the files that move into the catalog with a hook.
type luggage struct {
	origin Origin
	// byOriginal has each file, with its path in the entry, by the path that it came from.
	byOriginal map[string]catalog.File
	// folders are the originals of those that were taken whole.
	folders []string
	size    int
	// subfolder keeps the files apart from those of rba's that have the same names.
	subfolder string
	// stays is set when the files were left where they are.
	stays bool
	notes []string
}

// gather reads the mentioned files, and what lies beside them that they use.
func (o Origin) gather(mentions []mention) (*luggage, error) {
	load := &luggage{origin: o, byOriginal: map[string]catalog.File{}}
	for _, m := range mentions {
		if err := load.add(m.file, cmp.Or(o.hooksFolderOf(m.file), filepath.Dir(m.file))); err != nil {
			return nil, err
		}
	}
	places := map[string]bool{}
	for _, original := range slices.Sorted(maps.Keys(load.byOriginal)) {
		file := load.byOriginal[original]
		switch {
		case strings.ContainsAny(file.Path, "\"$`\\\n"):
			return nil, fmt.Errorf("a shell would misread the name %q; rename the file, and import again", file.Path)
		case places[file.Path]:
			return nil, fmt.Errorf("it uses two files named %s; rename one, and import again", file.Path)
		case isScript(file) && looksAbove(file):
			note := fmt.Sprintf("%s finds files by going up from its own folder, so a copy would not work: the entry runs it where it is. "+
				"To make the entry whole, start those paths at $CLAUDE_PROJECT_DIR and import again", o.show(original))
			return &luggage{origin: o, stays: true, notes: []string{note}}, nil
		case isScript(file) && len(o.namedInHooksFolder(string(file.Data))) > 0:
			load.notes = append(load.notes, fmt.Sprintf("%s has paths through .claude/hooks, which now lead to the entry's own folder there. "+
				"They break in a bundle or another scope, unless you start them at the script's own folder", file.Path))
		}
		places[file.Path] = true
		if top, _, _ := strings.Cut(file.Path, "/"); isReserved(top) {
			load.subfolder = "scripts"
		}
	}
	return load, nil
}

// add takes a file or a folder, which keeps its path below base.
func (l *luggage) add(original, base string) error {
	if _, taken := l.byOriginal[original]; taken || slices.Contains(l.folders, original) {
		return nil
	}
	rel, err := filepath.Rel(base, original)
	if err != nil {
		return err
	}
	info, err := os.Stat(original)
	if err != nil {
		return err
	}
	if l.size += int(info.Size()); l.size > maxImportedSize || len(l.byOriginal)+len(l.folders) >= maxImportedFiles {
		return fmt.Errorf("with %s it is over the limit of %d files or %d MB", l.origin.show(original), maxImportedFiles, maxImportedSize>>20)
	}
	var needs []string
	if info.IsDir() {
		l.folders = append(l.folders, original)
		needs = children(original, func(os.DirEntry) bool { return true })
	} else {
		data, err := catalog.ReadPath(original)
		if err != nil {
			return fmt.Errorf("in %s: %w", l.origin.show(filepath.Dir(original)), err)
		}
		file := catalog.File{Path: filepath.ToSlash(rel), Data: data, Executable: info.Mode()&0o100 != 0 || bytes.HasPrefix(data, []byte("#!"))}
		if l.byOriginal[original] = file; isScript(file) && !looksAbove(file) {
			needs = append(l.origin.namedInHooksFolder(string(data)), neighbours(original, string(data))...)
		}
	}
	for _, need := range needs {
		if err := l.add(need, cmp.Or(l.origin.hooksFolderOf(need), base)); err != nil {
			return err
		}
	}
	return nil
}

// place returns the path in the entry of a file or folder, or "" for one that does not move.
func (l *luggage) place(original string) string {
	if file, ok := l.byOriginal[original]; ok {
		return path.Join(l.subfolder, file.Path)
	}
	if rel, err := filepath.Rel(l.origin.hooksFolder(), original); err == nil && slices.Contains(l.folders, original) {
		return path.Join(l.subfolder, filepath.ToSlash(rel))
	}
	return ""
}

// repoint makes the paths through .claude/hooks in a text lead to the installed copies.
func (l *luggage) repoint(text, name string) string {
	return hooksPath().ReplaceAllStringFunc(text, func(match string) string {
		rest := strings.TrimPrefix(match, ".claude/hooks/")
		if l.place(filepath.Join(l.origin.hooksFolder(), rest)) == "" {
			return match
		}
		return path.Join(".claude/hooks", name, l.subfolder) + "/" + rest
	})
}

// files returns the copies for an entry of this name.
func (l *luggage) files(name string) []catalog.File {
	var files []catalog.File
	for _, original := range slices.Sorted(maps.Keys(l.byOriginal)) {
		file := l.byOriginal[original]
		if isScript(file) {
			file.Data = []byte(l.repoint(string(file.Data), name))
		}
		file.Path = l.place(original)
		files = append(files, file)
	}
	return files
}

func isReserved(name string) bool {
	return path.Ext(name) == ".go" || slices.Contains([]string{
		catalog.HooksFile, catalog.MetaFile, catalog.TestsFile, catalog.ReadmeFile, catalog.BundleMetaFile, catalog.LauncherFile,
		catalog.BuildIDFile, catalog.SourceDir, catalog.LibexecDir, "hooks", "bin", "skills", "agents", "commands", "testdata",
	}, name)
}
