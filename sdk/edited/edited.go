// Package edited tells a hook whether Claude changed a file that the hook covers.
package edited

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/sdk"
)

// A File is one in the project.
type File struct {
	// Name starts at the project's root and has forward slashes: the form for globs and messages.
	Name string
	// Path is absolute.
	Path string
}

// Find returns the file of an Edit or Write call if one of the globs matches it, and else nil.
// A file that is gone, or that a symbolic link puts outside the project, is never covered.
func Find(e *sdk.Event, globs []string) (*File, error) {
	path := e.ToolInput.File()
	if e.ToolName != "Edit" && e.ToolName != "Write" {
		return nil, nil
	}
	root := e.Root()
	realRoot, realPath := sdk.RealPath(root), sdk.RealPath(path)
	if !sdk.Within(realRoot, realPath) {
		return nil, nil
	}
	// Behind a link a file has two names, and a glob may use either.
	for _, name := range []string{nameBelow(root, path), nameBelow(realRoot, realPath)} {
		matched, err := Match(name, globs...)
		if err != nil {
			return nil, err
		}
		if matched && exists(path) {
			return &File{Name: name, Path: path}, nil
		}
	}
	return nil, nil
}

// Match reports whether any of the globs matches a [File.Name]. In a glob * stays within a
// folder, ** crosses folders, and {md,mdx} lists alternatives. A folder's plain name, or a
// glob that ends in a slash, covers all that is in it.
func Match(name string, globs ...string) (bool, error) {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return false, fmt.Errorf("%q is not a valid glob: check its brackets and braces", glob)
		}
		fromRoot := strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		if name != "" && matches(fromRoot, name) {
			return true, nil
		}
	}
	return false, nil
}

func matches(glob, name string) bool {
	if strings.HasSuffix(glob, "/") {
		return doublestar.MatchUnvalidated(glob+"**/*", name)
	}
	return strings.HasPrefix(name, glob+"/") || doublestar.MatchUnvalidated(glob, name)
}

func nameBelow(root, path string) string {
	name, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(name) {
		return ""
	}
	return filepath.ToSlash(name)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !os.IsNotExist(err)
}
