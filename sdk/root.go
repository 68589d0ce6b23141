package sdk

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk/internal/paths"
)

// Root returns the project's root folder. It stays put when Claude runs cd, and follows Claude
// into another git worktree of the same repository, where CLAUDE_PROJECT_DIR stays behind.
func (e *Event) Root() string {
	project := e.settingsRoot()
	if e.Cwd == "" || e.Cwd == project {
		return project
	}
	home, ok := FindRepository(project)
	if !ok {
		return project
	}
	current, ok := FindRepository(e.Cwd)
	if !ok || !current.SharesHistory(home) || RealPath(current.Root) == RealPath(home.Root) {
		return project
	}
	// The project may be a folder of the repository, which the other worktree has too.
	folder, _ := filepath.Rel(home.Root, project) // home.Root is an ancestor of project
	return filepath.Join(current.Root, folder)
}

// settingsRoot returns the folder whose .claude holds the project's settings. Claude Code names
// the folder it was started in, which may lie below that.
func (e *Event) settingsRoot() string {
	owner := e.entryProject()
	// Codex names no folder, and its cwd is wherever the model chose to run the call.
	started := absolute(cmp.Or(e.Getenv("CLAUDE_PROJECT_DIR"), owner, e.Cwd, "."))
	if Within(owner, started) {
		return owner
	}
	if isDir(filepath.Join(started, places.Dir)) {
		return started
	}
	repo, ok := FindRepository(started)
	if ok && isDir(filepath.Join(repo.Root, places.Dir)) && RealPath(repo.Root) != RealPath(e.Home()) {
		return repo.Root
	}
	return started
}

// absolute also takes a folder of Windows in any spelling, such as Git Bash's /c/work.
func absolute(folder string) string {
	if system := paths.Of(folder); system.Windows && system.IsAbsolute(folder) {
		return filepath.FromSlash(system.Clean(folder))
	}
	folder, _ = filepath.Abs(folder) // it fails only without a working directory
	return folder
}

// Home returns the user's home folder, or "" when the environment names none.
func (e *Event) Home() string {
	if system := paths.Of(e.Cwd); system.Windows {
		return filepath.FromSlash(system.Spell(cmp.Or(e.Getenv("USERPROFILE"), e.Getenv("HOME"))))
	}
	return e.Getenv("HOME")
}

// ConfigDir returns the folder of the user's own Claude Code settings, or "" when there is none.
func (e *Event) ConfigDir() string { return places.UserDir(e.Getenv, e.Home()) }

// cacheDir returns rba's folder in the user's cache.
func (e *Event) cacheDir() (string, error) {
	if cache := e.Getenv("RBA_CACHE_DIR"); filepath.IsAbs(cache) {
		return cache, nil
	}
	if cache := e.Getenv("XDG_CACHE_HOME"); filepath.IsAbs(cache) {
		return filepath.Join(cache, "rba"), nil
	}
	if e.Home() == "" {
		return "", errors.New("the environment names no home folder")
	}
	return filepath.Join(e.Home(), ".cache", "rba"), nil
}

// A Repository is one git worktree.
type Repository struct {
	// Root is the top folder of the worktree.
	Root string
	// CommonDir is the .git folder that all worktrees of the repository share.
	CommonDir string
}

// FindRepository returns the worktree that an absolute path lies in. It does not run git.
func FindRepository(path string) (Repository, bool) {
	for dir := filepath.Clean(path); ; dir = filepath.Dir(dir) {
		dotGit := filepath.Join(dir, ".git")
		if info, err := os.Stat(dotGit); err == nil {
			if info.Mode().IsRegular() {
				dotGit = commonDir(dir, dotGit)
			}
			return Repository{Root: dir, CommonDir: dotGit}, true
		}
		if dir == filepath.Dir(dir) {
			return Repository{}, false
		}
	}
}

// SharesHistory reports whether two worktrees belong to one repository.
func (r Repository) SharesHistory(other Repository) bool {
	return r.CommonDir != "" && RealPath(r.CommonDir) == RealPath(other.CommonDir)
}

// commonDir follows the .git file of a linked worktree or a submodule.
func commonDir(worktree, dotGit string) string {
	gitDir, ok := readPointer(dotGit, "gitdir: ", worktree)
	if !ok {
		return dotGit
	}
	if common, ok := readPointer(filepath.Join(gitDir, "commondir"), "", gitDir); ok {
		return common
	}
	return gitDir
}

func readPointer(file, prefix, base string) (string, bool) {
	data, err := os.ReadFile(file)
	target, ok := strings.CutPrefix(strings.TrimSpace(string(data)), prefix)
	if err != nil || !ok {
		return "", false
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(base, target)
	}
	return filepath.Clean(target), true
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
