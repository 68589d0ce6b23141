package validate

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/places"
)

// search adds what is in a folder and, unless that is a catalog or an entry, below it.
func (f *finder) search(top *catalog.Catalog, dir string, depth int) error {
	children, err := fs.ReadDir(top.FS, dir)
	if err != nil && depth == 0 {
		return err
	}
	has := func(names ...string) bool {
		return slices.ContainsFunc(children, func(child fs.DirEntry) bool { return slices.Contains(names, child.Name()) })
	}
	config := path.Join(dir, places.Dir)
	if path.Base(dir) == places.Dir {
		config = dir
	}
	if (has(places.Dir, agents.Codex.Folder, agents.Gemini.Folder) || config == dir) && isProject(top.FS, config) {
		f.addProject(top, config)
	}
	switch {
	case config == dir:
	case has(".claude-plugin") && exists(top.FS, path.Join(dir, catalog.MarketplaceFile)):
		return f.addCatalog(top, dir)
	case has(".claude-plugin", "hooks", catalog.BundleMetaFile) && isPlugin(top.FS, dir):
		if top.Dir == "" || !f.addFromMarketplace(filepath.Join(top.Dir, dir)) {
			f.addEntry(top.ReadPlugin(dir), false)
		}
	case has("hooks", "plugins") && isCatalog(top.FS, dir):
		return f.addCatalog(top, dir)
	case has(catalog.HooksFile) && isHook(top.FS, dir):
		f.addEntry(top.ReadHook(dir), true)
	case depth < MaxSearchDepth:
		for _, child := range children {
			if child.IsDir() && !isSkipped(child.Name()) {
				err = errors.Join(err, f.search(top, path.Join(dir, child.Name()), depth+1))
			}
		}
		if !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

// addProject adds a .claude folder, and the whole plugins that the client loads from among its skills.
func (f *finder) addProject(top *catalog.Catalog, config string) {
	f.subjects = append(f.subjects, projectSubject(top.FS, top.Dir, config))
	skills, _ := fs.ReadDir(top.FS, path.Join(config, "skills")) // most have none
	for _, skill := range skills {
		if dir := path.Join(config, "skills", skill.Name()); exists(top.FS, path.Join(dir, catalog.PluginFile)) {
			f.addEntry(top.ReadPlugin(dir), false)
		}
	}
}

func (f *finder) addCatalog(top *catalog.Catalog, dir string) error {
	c, err := f.open(top, dir)
	if err != nil {
		return err
	}
	s := Subject{
		Kind: Catalog, Name: c.Info.Name, FS: c.FS, Dir: ".", Catalog: c.Catalog, Standard: c.standard, root: c.Dir,
	}
	f.subjects = append(f.subjects, s)
	isListed := exists(c.FS, catalog.MarketplaceFile)
	for _, e := range c.Entries {
		if !isListed && e.Kind != catalog.Hook && isForOtherAgents(c.FS, e.Dir) {
			continue
		}
		if hasFolder(e) { // the marketplace answers for a source that is not there
			f.addEntry(e, c.standard)
		}
	}
	return nil
}

func hasFolder(e *catalog.Entry) bool {
	return e.Err == nil || (fs.ValidPath(e.Dir) && e.Has("."))
}

func (f *finder) addEntry(e *catalog.Entry, standard bool) {
	f.subjects = append(f.subjects, entrySubject(e, standard))
}

func (f *finder) open(top *catalog.Catalog, dir string) (*openCatalog, error) {
	if top.Dir == "" {
		fsys, err := fs.Sub(top.FS, dir)
		return indexCatalog(catalog.Load(fsys)), err
	}
	dir = filepath.Join(top.Dir, dir)
	if f.catalogs[dir] == nil {
		fsys, err := openTree(dir)
		if err != nil {
			return nil, err
		}
		f.catalogs[dir] = indexCatalog(catalog.LoadAt(fsys, dir))
	}
	return f.catalogs[dir], nil
}
