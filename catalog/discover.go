package catalog

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Enclosing returns the folder of the catalog that dir lies in. It looks no higher than the root
// of a git repository.
func Enclosing(dir string) (string, bool) {
	dir, err := filepath.Abs(dir)
	for ; err == nil; dir = filepath.Dir(dir) {
		fsys := os.DirFS(dir)
		if IsCatalog(fsys) {
			return dir, true
		}
		if exists(fsys, ".git") || dir == filepath.Dir(dir) {
			break
		}
	}
	return "", false
}

// IsCatalog reports whether the top of a file system has a hooks/ or plugins/ folder of entries,
// as opposed to one of React hooks, say.
func IsCatalog(fsys fs.FS) bool {
	if IsPlugin(fsys, ".") {
		return false
	}
	hasEntryFolder := exists(fsys, "hooks") || exists(fsys, "plugins")
	if hasEntryFolder && exists(fsys, InfoFile) {
		return true
	}
	return slices.ContainsFunc(subfolders(fsys, "hooks"), func(dir string) bool { return IsHook(fsys, dir) }) ||
		slices.ContainsFunc(subfolders(fsys, "plugins"), func(dir string) bool { return IsPlugin(fsys, dir) })
}

// IsHook reports whether a folder is laid out as a standalone hook.
func IsHook(fsys fs.FS, dir string) bool {
	// hooks/hooks/hooks.json belongs to a plugin in the folder hooks.
	hasHandlers := path.Base(dir) != "hooks" && exists(fsys, path.Join(dir, HooksFile))
	return hasHandlers || exists(fsys, path.Join(dir, MetaFile))
}

// IsPlugin reports whether a folder is laid out as a Claude Code plugin.
func IsPlugin(fsys fs.FS, dir string) bool {
	return slices.ContainsFunc([]string{PluginFile, PluginHooksFile, BundleMetaFile}, func(file string) bool {
		return exists(fsys, path.Join(dir, file))
	})
}

// pluginPlaces returns the plugins that the marketplace lists, and any others at the top or in plugins/.
// It notes the remote ones.
func (c *Catalog) pluginPlaces(market Marketplace) []pluginPlace {
	var places []pluginPlace
	listings, names := map[string]int{}, map[string]bool{}
	for _, listing := range market.Plugins {
		dir, local := market.folderOf(listing)
		if !local {
			c.Remote = append(c.Remote, listing)
			continue
		}
		places = append(places, pluginPlace{dir: dir, listing: listing})
		listings[dir]++
		names[listing.Name] = true
	}
	for i, place := range places {
		places[i].keepsName = listings[place.dir] > 1
	}
	if IsPlugin(c.FS, ".") && listings["."] == 0 {
		places = append(places, pluginPlace{dir: ".", listing: Listing{Name: filepath.Base(c.Dir)}})
	}
	for _, dir := range subfolders(c.FS, "plugins") {
		if listings[dir] > 0 {
			continue
		}
		_, err := fs.Stat(c.FS, dir)
		// Skills under the name of a listed plugin are its copy for another agent.
		hasSkills := exists(c.FS, path.Join(dir, "skills")) && !names[path.Base(dir)]
		if err != nil || IsPlugin(c.FS, dir) || hasSkills {
			places = append(places, pluginPlace{dir: dir, listing: Listing{Name: path.Base(dir)}})
		}
	}
	return places
}

func subfolders(fsys fs.FS, dir string) []string {
	children, _ := fs.ReadDir(fsys, dir) // a catalog need not have both folders
	var folders []string
	for _, child := range children {
		if !child.Type().IsRegular() && !strings.HasPrefix(child.Name(), ".") {
			folders = append(folders, path.Join(dir, child.Name()))
		}
	}
	return folders
}

func exists(fsys fs.FS, name string) bool {
	_, err := fs.Lstat(fsys, name)
	return err == nil
}
