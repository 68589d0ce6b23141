package install

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/places"
)

// The files of a subfolder, from that folder.
const (
	subfolderSettings = "/" + places.ProjectSettings
	subfolderLock     = "/" + places.ProjectLock
)

// ParseSubfolders checks patterns as a user typed them, and spells them for the lock. It never returns nil.
func ParseSubfolders(given []string) ([]string, error) {
	var patterns []string
	for _, text := range given {
		if text == "" {
			continue
		}
		body, excludes := strings.CutPrefix(filepath.ToSlash(text), "!")
		if body = path.Clean(body); !isPlainPath(body) || body == "." || !doublestar.ValidatePattern(body) {
			return nil, fmt.Errorf("%q is not a pattern of folders below the project, such as 'packages/*'", text)
		}
		if excludes {
			body = "!" + body
		}
		patterns = append(patterns, body)
	}
	return nonNil(sortedSet(patterns)), nil
}

// A listing is the folders of a project that hold any of its files.
type listing struct {
	// folders tells of each whether it is a package, which is to say that it has a manifest.
	folders map[string]bool
	// withSettings and withLock are those that have a .claude with such a file.
	withSettings, withLock []string
}

// listFolders goes by git, so that every clone has the same, whatever it has built or left behind.
func listFolders(ctx context.Context, project string) listing {
	output, err := git.Run(ctx, project, nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	files := strings.Split(output, "\x00")
	if err != nil {
		files = walkFiles(project)
	}
	l := listing{folders: map[string]bool{}}
	for _, file := range files {
		if folder, ok := strings.CutSuffix(file, subfolderSettings); ok {
			l.withSettings = append(l.withSettings, folder)
		} else if folder, ok := strings.CutSuffix(file, subfolderLock); ok {
			l.withLock = append(l.withLock, folder)
		} else if !strings.HasSuffix(file, "/") { // that is another repository
			l.add(file)
		}
	}
	return l
}

func (l listing) add(file string) {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if _, known := l.folders[dir]; known {
			break
		}
		l.folders[dir] = false
	}
	if slices.Contains(manifests, path.Base(file)) {
		l.folders[path.Dir(file)] = true
	}
}

// walkFiles lists a project that is not in git.
func walkFiles(project string) (files []string) {
	_ = fs.WalkDir(os.DirFS(project), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case entry == nil:
			return err
		case !entry.IsDir():
			files = append(files, name)
		case slices.Contains(notOwnCode, entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return files
}

var notOwnCode = []string{".git", ".venv", "node_modules"}

// isOwnProject reports whether a folder is, or lies in, a project with an install of its own.
func (l listing) isOwnProject(folder string) bool {
	return slices.ContainsFunc(l.withLock, func(project string) bool { return inFolder(project, folder+"/") })
}

// selected returns the folders that patterns select. With ** a pattern means packages, and not every folder in them.
func (l listing) selected(patterns []string) []string {
	var folders []string
	for folder, isPackage := range l.folders {
		if selects(patterns, folder, isPackage) && !l.isOwnProject(folder) {
			folders = append(folders, folder)
		}
	}
	return sortedSet(folders)
}

// Selects reports whether patterns select one folder of the project.
func (s Site) Selects(patterns []string, folder string) bool {
	isThere := func(name string) bool {
		_, err := os.Stat(filepath.Join(s.Project, filepath.FromSlash(folder), name))
		return err == nil
	}
	return selects(patterns, folder, slices.ContainsFunc(manifests, isThere))
}

func selects(patterns []string, folder string, isPackage bool) (selected bool) {
	if folder == "." || slices.Contains(strings.Split(folder, "/"), places.Dir) {
		return false
	}
	for _, pattern := range patterns {
		body, excludes := strings.CutPrefix(pattern, "!")
		switch {
		case !doublestar.MatchUnvalidated(body, folder):
		case excludes:
			return false
		case isPackage || !strings.Contains(body, "**"):
			selected = true
		}
	}
	return selected
}
