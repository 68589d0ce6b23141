package validate

import (
	"bytes"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/places"
)

// Enclosing returns the folder to check when none is named: the nearest catalog, plugin, hook or
// project that dir lies in. An entry in a catalog's hooks/ or plugins/ stands for that catalog.
func Enclosing(dir string) string {
	for up := range foldersUp(dir) {
		fsys, config := os.DirFS(up), filepath.Join(up, places.Dir)
		if top, listed := catalogListing(up); listed {
			return top
		}
		isOwnProject := isProject(fsys, places.Dir) && !isUsersFolder(config)
		holdsHooks := isSubject(up) && filepath.Base(up) != places.Dir
		if holdsHooks || isOwnProject || exists(fsys, ".git") {
			return up
		}
	}
	return dir
}

// DefaultPath returns what a command checks when it is given no path: the [Enclosing] folder, or dir
// itself where it holds hooks that a check of that folder would not reach.
func DefaultPath(dir string) string {
	top := Enclosing(dir)
	if absolute, err := filepath.Abs(dir); err != nil || absolute == top || dir == top {
		return top
	}
	reached := map[string]bool{}
	above, _ := findSubjects(top) // the check itself reports an error
	for _, s := range above {
		reached[s.osPath(s.Dir)] = true
	}
	below, _ := findSubjects(dir)
	if slices.ContainsFunc(below, func(s Subject) bool { return !reached[s.osPath(s.Dir)] }) {
		return dir
	}
	return top
}

// foldersUp yields a folder and each above it, as absolute paths, up to the top of a git repository.
func foldersUp(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		up, err := filepath.Abs(dir)
		for err == nil && up != filepath.Dir(up) && yield(up) && !exists(os.DirFS(up), ".git") {
			up = filepath.Dir(up)
		}
	}
}

// catalogListing returns the catalog that a folder is, or in whose hooks/ or plugins/ it directly lies.
func catalogListing(dir string) (top string, ok bool) {
	if parent := filepath.Dir(dir); slices.Contains([]string{"hooks", "plugins"}, filepath.Base(parent)) {
		isOwnRepository := exists(os.DirFS(dir), ".git")
		if top := filepath.Dir(parent); !isOwnRepository && catalog.IsCatalog(os.DirFS(top)) {
			return top, true
		}
	}
	return dir, catalog.IsCatalog(os.DirFS(dir))
}

func isSubject(dir string) bool {
	fsys, base := os.DirFS(filepath.Dir(dir)), filepath.Base(dir)
	return base == places.Dir || isPlugin(fsys, base) || isHook(fsys, base) || isCatalog(fsys, base) ||
		exists(fsys, path.Join(base, catalog.MarketplaceFile))
}

func isProject(fsys fs.FS, config string) bool {
	names := []string{
		places.Settings, places.LocalSettings, places.Options, places.LocalOptions, "skills", "agents", catalog.HooksFile,
	}
	hasOwn := slices.ContainsFunc(names, func(name string) bool { return exists(fsys, path.Join(config, name)) })
	return hasOwn || hasAgentsHooks(fsys, config)
}

func isPlugin(fsys fs.FS, dir string) bool {
	if hasManifest(fsys, dir) {
		return true
	}
	hasHooks := isClaudes(fsys, path.Join(dir, catalog.PluginHooksFile))
	return hasHooks && path.Base(dir) != places.Dir && !isForOtherAgents(fsys, dir)
}

func hasManifest(fsys fs.FS, dir string) bool {
	return exists(fsys, path.Join(dir, catalog.PluginFile)) || exists(fsys, path.Join(dir, catalog.BundleMetaFile))
}

// isForOtherAgents holds for a plugin that has only another agent's manifest. Those keep their hooks in the
// same place, and in much the same form.
func isForOtherAgents(fsys fs.FS, dir string) bool {
	has := func(name string) bool { return exists(fsys, path.Join(dir, name)) }
	manifests := []string{".codex-plugin", ".cursor-plugin", "gemini-extension.json"}
	return !hasManifest(fsys, dir) && slices.ContainsFunc(manifests, has)
}

func isHook(fsys fs.FS, dir string) bool {
	file := path.Join(dir, catalog.HooksFile)
	return path.Base(dir) != "hooks" && !strings.HasPrefix(path.Base(dir), ".") && exists(fsys, file) &&
		(exists(fsys, path.Join(dir, catalog.MetaFile)) || isClaudes(fsys, file))
}

func isCatalog(fsys fs.FS, dir string) bool {
	sub, err := fs.Sub(fsys, dir)
	if err != nil || !catalog.IsCatalog(sub) {
		return false
	}
	if dir == "." || exists(sub, catalog.InfoFile) || exists(sub, "plugins") {
		return true
	}
	// Deep in someone's tree, a meta.json alone may belong to a React hook.
	hooks, _ := fs.ReadDir(sub, "hooks")
	return slices.ContainsFunc(hooks, func(hook fs.DirEntry) bool {
		return exists(sub, path.Join("hooks", hook.Name(), catalog.HooksFile))
	})
}

// isClaudes tells a file of Claude Code's hooks from another program's file.
func isClaudes(fsys fs.FS, name string) bool {
	data, _ := readFile(fsys, name)
	mentions := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	if path.Ext(name) == ".md" {
		return hooksInHeader(data) != nil
	}
	hasGroups := bytes.Count(data, []byte(`"hooks"`)) > 1 && mentions(`"type"`)
	isMentioned := func(e claude.Event) bool { return mentions(`"` + string(e.Name) + `"`) }
	return mentions("CLAUDE_") || mentions(`"modules"`) || hasGroups || slices.ContainsFunc(claude.Events, isMentioned)
}

func isSettingsName(name string) bool {
	return strings.Contains(filepath.Base(name), "settings") && filepath.Ext(name) == ".json"
}

func isOptionsName(name string) bool {
	return filepath.Base(name) == places.Options || filepath.Base(name) == places.LocalOptions
}

// isSkipped holds for the folders of other tools, of dependencies and of tests, whose hooks are not the user's.
func isSkipped(folder string) bool {
	switch folder {
	case "node_modules", "vendor", "testdata", "fixtures", "__fixtures__":
		return true
	}
	return strings.HasPrefix(folder, ".")
}
