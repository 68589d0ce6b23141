package claude

import (
	"os"
	"path/filepath"
	"runtime"

	"github.com/rba/rba/internal/owner"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// A SettingsFile is one that the client reads if it is there.
type SettingsFile struct {
	// Folder is the one whose .claude holds the file.
	Folder string
	Local  bool
}

// Path returns the file's path.
func (f SettingsFile) Path() string {
	if f.Local {
		return filepath.Join(f.Folder, places.Dir, places.LocalSettings)
	}
	return filepath.Join(f.Folder, places.Dir, places.Settings)
}

// SettingsFrom returns the files, besides the user's, that a session loads when it starts in a folder.
// A later one wins.
func SettingsFrom(start, home string) []SettingsFile {
	files := []SettingsFile{{Folder: start}, {Folder: start, Local: true}}
	if checkout, ok := MainCheckout(start, home); ok && sdk.RealPath(checkout) != sdk.RealPath(start) {
		files = append(files, SettingsFile{Folder: checkout, Local: true})
	}
	return files
}

// MainCheckout returns the folder whose local settings the client loads wherever in a repository it starts, linked
// worktrees included. There is none on Windows, for a bare repository, or where that folder is the
// home or another user's.
func MainCheckout(dir, home string) (string, bool) {
	repo, ok := sdk.FindRepository(dir)
	if !ok || runtime.GOOS == "windows" {
		return "", false
	}
	checkout := repo.Root
	if isLinked(repo) {
		if checkout = filepath.Dir(repo.CommonDir); filepath.Base(repo.CommonDir) != ".git" {
			return "", false
		}
	}
	for _, name := range []string{".", ".git", places.Dir} {
		if info, err := os.Lstat(filepath.Join(checkout, name)); err == nil && !owner.IsUser(info) {
			return "", false
		}
	}
	return checkout, sdk.RealPath(checkout) != sdk.RealPath(home)
}

// isLinked tells a linked worktree from a submodule, whose .git is a file too.
func isLinked(repo sdk.Repository) bool {
	pointer, _ := os.ReadFile(filepath.Join(repo.Root, ".git")) // in a main checkout it is a folder
	return filepath.Base(filepath.Dir(string(pointer))) == "worktrees"
}
