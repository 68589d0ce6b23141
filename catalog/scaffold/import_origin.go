package scaffold

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// An Origin is a settings file, with the folders that its commands can name.
type Origin struct {
	Settings string
	// Project is empty for the user's own settings, which serve any project.
	Project, Home string
}

// OriginOf returns the origin that a path names: a settings file, a .claude folder or a project.
// With no path, it is the project around the current folder.
func OriginOf(given string) (Origin, error) {
	settings, err := filepath.Abs(given)
	if err != nil {
		return Origin{}, err
	}
	if repo, ok := sdk.FindRepository(settings); ok && given == "" && !isThere(filepath.Join(settings, places.Dir)) {
		settings = repo.Root
	}
	if info, err := os.Stat(settings); err == nil && info.IsDir() {
		holdsSettings := isThere(filepath.Join(settings, places.Settings)) || info.Name() == places.Dir
		if isThere(filepath.Join(settings, places.Dir)) || !holdsSettings {
			settings = filepath.Join(settings, places.Dir)
		}
		settings = filepath.Join(settings, places.Settings)
	}
	o := Origin{Settings: settings, Project: filepath.Dir(settings)}
	o.Home, _ = os.UserHomeDir() // without one, paths from ~ stay as they are
	switch {
	case o.Project == filepath.Join(o.Home, places.Dir) || o.Project == filepath.Clean(places.UserDir(os.Getenv, o.Home)):
		o.Project = ""
	case filepath.Base(o.Project) == places.Dir:
		o.Project = filepath.Dir(o.Project)
	}
	return o, nil
}

// resolve returns the absolute form of a path, or "" when it starts from a folder that is not known.
func (Origin) resolve(cwd, name string) string {
	switch {
	case filepath.IsAbs(name):
		return filepath.Clean(name)
	case cwd == "" || name == "":
		return ""
	}
	return filepath.Join(cwd, name)
}

// hooksFolder returns the folder in which the settings' own scripts usually are.
func (o Origin) hooksFolder() string {
	return filepath.Join(cmp.Or(o.Project, o.Home), places.ProjectEntries)
}

// namedInHooksFolder returns the files that a text names by a path through .claude/hooks, other than to write them.
func (o Origin) namedInHooksFolder(text string) []string {
	var files []string
	for _, match := range hooksPath().FindAllStringSubmatch(writtenPath().ReplaceAllString(text, ""), -1) {
		file := filepath.Join(o.hooksFolder(), match[1])
		if _, err := os.Stat(file); err == nil && o.hooksFolderOf(file) != "" && !isState(file) {
			files = append(files, file)
		}
	}
	return files
}

// hooksFolderOf returns the project's or the user's hooks folder, if a file is inside one.
func (o Origin) hooksFolderOf(file string) string {
	for _, root := range []string{o.Project, o.Home} {
		if folder := filepath.Join(root, places.ProjectEntries); root != "" && file != folder && sdk.Within(folder, file) {
			return folder
		}
	}
	return ""
}

// areaOf returns where the files that belong with a script may lie.
func (o Origin) areaOf(file string) area {
	own := cmp.Or(o.hooksFolderOf(file), filepath.Dir(file))
	for shared := own; shared != filepath.Dir(shared); shared = filepath.Dir(shared) {
		if parent := filepath.Dir(shared); parent == o.Project || parent == o.Home {
			return area{own: own, shared: shared}
		}
	}
	return area{own: own, shared: own}
}

// isHooksOwn reports whether a path lies in a folder of scripts, as opposed to one that also holds the
// files of a project or a user.
func (o Origin) isHooksOwn(folder, name string) bool {
	isShared := folder == o.Project || folder == o.Home || filepath.Base(folder) == places.Dir
	return !isShared && sdk.Within(folder, name)
}

// privacy returns the catalog's rule on private files, for the project and for the user's own folder.
func (o Origin) privacy() privacy {
	rules := map[string]catalog.Private{}
	return func(file string) (catalog.Privacy, error) {
		root := o.Project
		if root == "" || !sdk.Within(root, file) {
			root = o.Home
		}
		if _, known := rules[root]; !known {
			rule, err := catalog.PrivateIn(root)
			if err != nil {
				return "", err
			}
			rules[root] = rule
		}
		rel, err := filepath.Rel(root, file)
		return rules[root].Reason(filepath.ToSlash(rel)), err
	}
}

// showFolder is show with words for the project itself.
func (o Origin) showFolder(dir string) string {
	if dir == o.Project {
		return "the project's top"
	}
	return o.show(dir)
}

// show spells a path from the project or the home folder.
func (o Origin) show(file string) string {
	if rel, err := filepath.Rel(o.Project, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	if rel, err := filepath.Rel(o.Home, file); err == nil && filepath.IsLocal(rel) {
		return filepath.Join("~", rel)
	}
	return file
}
