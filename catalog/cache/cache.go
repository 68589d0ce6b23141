// Package cache keeps the executables of entries on one user's machine, for all clones and worktrees to
// share. The launcher, templates/run, reads and fills the same folders by the same rules:
//
//	executables/NAME         an entry's executable, or an rba that has the same code for its hooks
//	executables/SCOPE-NAME   a stand-in: an rba that has other code for them, lacks some, or serves until a compile
//	notes/NAME/              the launcher's locks, logs and causes of failure, and each stand-in's lease and notice
package cache

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/internal/owner"
)

// MaxExecutables is how many executables a folder keeps: the newest.
const MaxExecutables = 32

// Variable names a folder to use in place of the usual one.
const Variable = "RBA_CACHE_DIR"

// A Cache is the folders to use, best first. A later one serves where the earlier cannot hold or run programs.
type Cache []string

// Locate returns the cache of the user that this process runs as. With a project, the last resort is its repository.
func Locate(project string) Cache {
	var c Cache
	home, _ := os.UserHomeDir() // the later folders are for a user with none
	switch home = cmp.Or(os.Getenv("HOME"), home); {
	case os.Getenv(Variable) != "":
		c = append(c, os.Getenv(Variable))
	case os.Getenv("XDG_CACHE_HOME") != "":
		c = append(c, filepath.Join(os.Getenv("XDG_CACHE_HOME"), "rba"))
	case home != "":
		c = append(c, filepath.Join(home, ".cache", "rba"))
	}
	c = append(slices.DeleteFunc(c, func(dir string) bool { return !filepath.IsAbs(dir) }), spare())
	if info, err := os.Stat(filepath.Join(project, ".git")); project != "" && err == nil && info.IsDir() {
		c = append(c, inRepository(project))
	}
	return c
}

// Outside returns the cache without the folder in a project's repository.
func (c Cache) Outside(project string) Cache {
	return slices.DeleteFunc(slices.Clone(c), func(dir string) bool { return dir == inRepository(project) })
}

func inRepository(project string) string { return filepath.Join(project, ".git", "rba") }

func spare() string { return filepath.Join(os.TempDir(), "rba-"+cmp.Or(os.Getenv("USER"), "user")) }

// isTrusted is false for a folder in the shared temporary one that somebody else has put there.
func isTrusted(dir string) bool {
	if dir != spare() {
		return true
	}
	info, err := os.Lstat(dir)
	return err == nil && info.IsDir() && owner.IsUser(info)
}

// StandIn returns the name of the rba that stands in for an executable. Each scope has its own, so that no
// rba of a project's runs the user's copy of a hook.
func StandIn(scope, name string) string { return scope + "-" + name }

// Find returns the path of an executable, if the cache has one that can run.
func (c Cache) Find(name string) (string, bool) {
	for _, dir := range c {
		if path := filepath.Join(dir, "executables", name); isTrusted(dir) && isProgram(path) {
			return path, true
		}
	}
	return "", false
}

func isProgram(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return false
	}
	_, err = exec.LookPath(path) // this also knows of a noexec mount
	return err == nil
}

// Put stores an executable in the first folder that can hold and run it, and returns that folder.
func (c Cache) Put(name string, program []byte) (dir string, err error) {
	var failures []error
	for _, dir := range c {
		if err = put(dir, name, program); err == nil {
			prune(filepath.Join(dir, "executables"))
			return dir, nil
		}
		failures = append(failures, err)
	}
	return "", fmt.Errorf("no folder here can hold an executable and run it; set %s to one that can\n%w",
		Variable, errors.Join(failures...))
}

func put(dir, name string, program []byte) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if !isTrusted(dir) {
		return fmt.Errorf("%s is not your own folder", dir)
	}
	path := filepath.Join(dir, "executables", name)
	if !linkToCopy(path, program) {
		if err := atomicfile.Write(path, program, 0o755); err != nil {
			return err
		}
	}
	if !isProgram(path) {
		return errors.Join(fmt.Errorf("programs may not run from %s", dir), os.Remove(path))
	}
	return os.Chtimes(path, time.Time{}, time.Now())
}

// linkToCopy makes path a further name of a file beside it that has this content, since one rba may serve many entries.
func linkToCopy(path string, program []byte) bool {
	for _, info := range newestFirst(filepath.Dir(path)) {
		if info.Size() != int64(len(program)) {
			continue
		}
		other := filepath.Join(filepath.Dir(path), info.Name())
		if data, _ := os.ReadFile(other); bytes.Equal(data, program) && isProgram(other) {
			if other == path || os.Link(other, path) == nil {
				return true
			}
		}
	}
	return false
}

func prune(dir string) {
	executables := newestFirst(dir)
	for _, info := range executables[min(len(executables), MaxExecutables):] {
		_ = os.Remove(filepath.Join(dir, info.Name())) // Windows keeps one that is running
	}
}

func newestFirst(dir string) []fs.FileInfo {
	children, _ := os.ReadDir(dir) // the folder need not exist yet
	var infos []fs.FileInfo
	for _, child := range children {
		if info, err := child.Info(); err == nil && !strings.HasPrefix(child.Name(), ".") {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return infos
}

// Notes returns the folder in which the launcher keeps what it knows about an executable.
func Notes(dir, name string) string { return filepath.Join(dir, "notes", name) }

// A Failure is one way of getting an executable that did not work when the launcher last tried it.
type Failure struct {
	// Step is download, compile, use_rba or copy_prebuilt.
	Step string
	// Cause is the launcher's own account, and Log the file with what the programs said.
	Cause, Log string
}

// Failures returns why the launcher did not get an executable.
func (c Cache) Failures(name string) []Failure {
	var failures []Failure
	for _, dir := range c {
		notes := Notes(dir, name)
		causes, _ := fs.Glob(os.DirFS(notes), "*.cause") // the pattern is valid
		for _, file := range causes {
			step := strings.TrimSuffix(file, ".cause")
			cause, _ := os.ReadFile(filepath.Join(notes, file)) // the launcher may be trying again just now
			failures = append(failures, Failure{step, strings.TrimSpace(string(cause)), filepath.Join(notes, step+".log")})
		}
	}
	return failures
}
