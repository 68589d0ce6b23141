package validate

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
)

// Enclosing returns the folder to check when none is named: the catalog, or else the plugin or
// project, that dir lies in. It looks no higher than the root of a git repository.
func Enclosing(dir string) string {
	if top, ok := catalog.Enclosing(dir); ok {
		return top
	}
	for up, err := filepath.Abs(dir); err == nil && up != filepath.Dir(up); up = filepath.Dir(up) {
		fsys, config := os.DirFS(up), filepath.Join(up, configDir)
		if isPlugin(fsys, ".") || exists(fsys, ".git") || isProject(fsys, configDir) && !isUsersFolder(config) {
			return up
		}
	}
	return dir
}

func isSubject(dir string) bool {
	fsys, base := os.DirFS(filepath.Dir(dir)), filepath.Base(dir)
	return base == configDir || isPlugin(fsys, base) || isHook(fsys, base) || isCatalog(fsys, base) ||
		exists(fsys, path.Join(base, catalog.MarketplaceFile))
}

func isProject(fsys fs.FS, config string) bool {
	names := []string{sharedSettings, localSettings, sharedOptions, localOptions, "skills", "agents", catalog.HooksFile}
	return slices.ContainsFunc(names, func(name string) bool { return exists(fsys, path.Join(config, name)) })
}

func isPlugin(fsys fs.FS, dir string) bool {
	return exists(fsys, path.Join(dir, catalog.PluginFile)) || exists(fsys, path.Join(dir, catalog.BundleMetaFile)) ||
		path.Base(dir) != configDir && isClaudes(fsys, path.Join(dir, catalog.PluginHooksFile))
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
	return slices.ContainsFunc(hooks, func(hook fs.DirEntry) bool { return exists(sub, path.Join("hooks", hook.Name(), catalog.HooksFile)) })
}

// isClaudes tells a file of Claude Code's hooks from another program's file.
func isClaudes(fsys fs.FS, name string) bool {
	data, _ := readFile(fsys, name)
	mentions := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	if path.Ext(name) == ".md" {
		return hooksInHeader(data) != nil
	}
	return mentions("CLAUDE_") || mentions(`"modules"`) || bytes.Count(data, []byte(`"hooks"`)) > 1 && mentions(`"type"`) ||
		slices.ContainsFunc(claude.Events, func(e claude.Event) bool { return mentions(`"` + string(e.Name) + `"`) })
}

func isSettingsName(name string) bool {
	return strings.Contains(filepath.Base(name), "settings") && filepath.Ext(name) == ".json"
}

func isOptionsName(name string) bool {
	return filepath.Base(name) == sharedOptions || filepath.Base(name) == localOptions
}

// isSkipped holds for the folders of other tools, of dependencies and of tests, whose hooks are not the user's.
func isSkipped(folder string) bool {
	switch folder {
	case "node_modules", "vendor", "testdata", "fixtures", "__fixtures__":
		return true
	}
	return strings.HasPrefix(folder, ".")
}
