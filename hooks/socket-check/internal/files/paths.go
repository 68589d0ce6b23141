package files

import (
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// Upwards yields dir and then each folder above it.
func Upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != filepath.Dir(dir) {
			dir = filepath.Dir(dir)
		}
	}
}

// From returns the absolute form of a path that may be relative to dir.
func From(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// maxLevels is how many folders a ** stands for, since a walk of a whole tree could take seconds.
const maxLevels = 6

// notSearched are the folders that no wildcard enters, besides hidden ones.
var notSearched = []string{"node_modules", "bower_components", "__pycache__"}

// Glob returns the paths that match a pattern with forward slashes, from dir. A part with no
// wildcard is taken to exist.
func (v View) Glob(dir, pattern string) []string {
	paths := []string{dir}
	for part := range strings.SplitSeq(pattern, "/") {
		if part != "**" {
			paths = v.children(paths, part)
			continue
		}
		level := paths
		for range maxLevels {
			level = slices.DeleteFunc(v.children(level, "*"), isFile)
			paths = append(paths, level...)
		}
	}
	return paths
}

func (v View) children(dirs []string, pattern string) (paths []string) {
	for _, dir := range dirs {
		if !strings.ContainsAny(pattern, "*?[") {
			paths = append(paths, filepath.Join(dir, pattern))
			continue
		}
		for _, name := range v.namesIn(dir) {
			isSearched := name[0] != '.' && !slices.Contains(notSearched, name)
			if matched, _ := filepath.Match(pattern, name); matched && isSearched {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

func (v View) namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if len(v.writes) > 0 {
		dir = sdk.RealPath(dir)
	}
	for _, write := range v.writes {
		if below, err := filepath.Rel(dir, write.Path); err == nil && sdk.Within(dir, write.Path) {
			name, _, _ := strings.Cut(below, string(filepath.Separator))
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
