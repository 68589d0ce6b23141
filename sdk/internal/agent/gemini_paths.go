package agent

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/rba/rba/internal/escapes"
)

// geminiPath returns the file that Gemini takes a path for: it drops the @ with which a user mentions a
// file, unless a file has that name, and decodes %20 and the like.
func geminiPath(cwd, path string) string {
	return escapes.PercentDecoded(withoutMention(cwd, strings.TrimPrefix(path, "file://")))
}

func withoutMention(cwd, path string) string {
	path = strings.ReplaceAll(path, "\x00", "")
	isMention := len(path) > 1 && path[0] == '@'
	if !isMention || exists(absolute(cwd, path)) {
		return path
	}
	if first, _, _ := strings.Cut(filepath.ToSlash(path), "/"); first != "@" && exists(absolute(cwd, first)) {
		return path
	}
	return strings.TrimLeft(path[1:], `/\`)
}

// maxSearched is how many folders [geminiSearch] reads. Gemini reads 50, but skips those that git ignores.
const maxSearched = 2000

// geminiSearch returns the files that an edit may change when its relative path names none: Gemini then takes
// one whose path ends so, from the folders nearest the top.
func geminiSearch(cwd, path string) (found []string) {
	path = filepath.ToSlash(withoutMention(cwd, path))
	if filepath.IsAbs(path) || exists(absolute(cwd, escapes.PercentDecoded(path))) {
		return nil
	}
	folders := []string{cwd}
	for i := 0; i < min(len(folders), maxSearched); i++ {
		entries, _ := os.ReadDir(folders[i]) // nor can Gemini find a file in one that cannot be read
		for _, entry := range entries {
			name := filepath.Join(folders[i], entry.Name())
			switch {
			case entry.Name() == ".git" || entry.Name() == "node_modules":
			case entry.IsDir():
				folders = append(folders, name)
			case entry.Name() == filepath.Base(path) && strings.HasSuffix(filepath.ToSlash(name), path):
				found = append(found, name)
			}
		}
	}
	return found
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
