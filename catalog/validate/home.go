package validate

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/rba/rba/internal/places"
)

// isUsersFolder reports whether a folder holds the user's own settings, which apply in every project.
func isUsersFolder(dir string) bool {
	home, _ := os.UserHomeDir()
	config, _ := filepath.Abs(cmp.Or(places.UserDir(os.Getenv, home), places.Dir))
	isDefault := home != "" && dir == filepath.Join(home, places.Dir)
	return isDefault || dir == config
}

// userRoots returns the ways in which a command can spell the user's folder, which is dir in its file system.
func userRoots(absolute, dir string) []Root {
	roots := []Root{{filepath.ToSlash(absolute), dir}}
	home, _ := os.UserHomeDir()
	if rel, err := filepath.Rel(home, absolute); err == nil && filepath.IsLocal(rel) {
		roots = append(roots, Root{"${HOME}/" + filepath.ToSlash(rel), dir})
	}
	return roots
}
