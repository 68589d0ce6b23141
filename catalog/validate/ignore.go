package validate

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// isIgnored reports whether the .gitignore files above a file of the subject's file system leave it out of git.
func (s *Subject) isIgnored(name string) (ignored bool) {
	folders := []string{"."}
	for dir := path.Dir(name); dir != "." && dir != "/"; dir = path.Dir(dir) {
		folders = slices.Insert(folders, 1, dir)
	}
	for _, dir := range folders {
		list, _ := readFile(s.FS, path.Join(dir, ".gitignore")) // most folders have none
		for line := range strings.Lines(string(list)) {
			pattern, isException := strings.CutPrefix(strings.TrimSpace(line), "!")
			if pattern != "" && pattern[0] != '#' && ignores(pattern, strings.TrimPrefix(name, dir+"/")) {
				ignored = !isException
			}
		}
	}
	return ignored
}

func ignores(pattern, file string) bool {
	pattern, onlyFolders := strings.CutSuffix(pattern, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(pattern, "/")
	isInside := doublestar.MatchUnvalidated(pattern+"/**/*", file)
	return isInside || (!onlyFolders && doublestar.MatchUnvalidated(pattern, file))
}
