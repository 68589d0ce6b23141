package validate

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/places"
)

// ErrNothing is the error of a path at which there is nothing to check.
var ErrNothing = errors.New("nothing to check: expected a catalog, a hook, a plugin, a marketplace, " +
	"a project with .claude/settings.json, or a file that one of them uses")

// MaxSearchDepth is how many folders down the search for subjects goes.
const MaxSearchDepth = 8

// A finder turns paths into subjects, which it does not load.
type finder struct {
	subjects []Subject
	// catalogs are those opened so far, by their folders.
	catalogs map[string]*openCatalog
}

type openCatalog struct {
	*catalog.Catalog
	standard bool
	byDir    map[string]*catalog.Entry
}

func indexCatalog(c *catalog.Catalog) *openCatalog {
	open := &openCatalog{Catalog: c, standard: followsStandard(c), byDir: map[string]*catalog.Entry{}}
	for _, e := range c.Entries {
		open.byDir[e.Dir] = e
	}
	return open
}

// followsStandard reports whether a catalog has a standalone hook or a bundle with RBA's metadata.
func followsStandard(c *catalog.Catalog) bool {
	return slices.ContainsFunc(c.Entries, func(e *catalog.Entry) bool {
		return e.Kind == catalog.Hook || e.Has(catalog.BundleMetaFile)
	})
}

func entrySubject(e *catalog.Entry, standard bool) Subject {
	s := Subject{
		Kind: Plugin, Name: e.Name, FS: e.Catalog.FS, Dir: e.Dir, Entry: e, Catalog: e.Catalog, root: e.Catalog.Dir,
	}
	if e.Kind == catalog.Hook && !e.Built {
		s.Kind = Hook
	}
	// A built entry was held to the standard as source, which is where its author can mend it.
	s.Standard = !e.Built && (standard || s.Kind == Hook || e.Has(catalog.BundleMetaFile))
	return s
}

func projectSubject(fsys fs.FS, root, dir string) Subject {
	s := Subject{Kind: Project, FS: fsys, Dir: dir, root: root}
	s.Name = filepath.Base(s.osPath(path.Dir(dir)))
	return s
}

func findSubjects(paths ...string) ([]Subject, error) {
	f := finder{catalogs: map[string]*openCatalog{}}
	for _, path := range paths {
		if err := f.addPath(path); err != nil {
			return nil, err
		}
	}
	return f.subjects, nil
}

// FindEntries returns the hooks and plugins that [Paths] would check at a path, by name.
func FindEntries(path string) ([]*catalog.Entry, error) {
	subjects, err := findSubjects(path)
	var entries []*catalog.Entry
	for _, s := range subjects {
		if s.Entry != nil {
			entries = append(entries, s.Entry)
		} else if s.Kind == Catalog { // an entry whose folder is missing is no subject, and must still fail its test
			entries = append(entries, slices.DeleteFunc(slices.Clone(s.Catalog.Entries), hasFolder)...)
		}
	}
	slices.SortStableFunc(entries, func(a, b *catalog.Entry) int { return cmp.Compare(a.Name, b.Name) })
	return entries, err
}

// addPath adds what is at a path on disk.
func (f *finder) addPath(given string) error {
	name, err := filepath.Abs(given)
	if err != nil {
		return err
	}
	info, err := os.Stat(name)
	if _, linkErr := os.Lstat(name); linkErr != nil {
		return fmt.Errorf("%s: %w", given, errors.Unwrap(linkErr))
	}
	before := len(f.subjects)
	if err == nil && info.IsDir() {
		err = f.addFolder(name)
	} else {
		err = f.addFile(name)
	}
	if err == nil && len(f.subjects) == before {
		err = fmt.Errorf("%s: %w", given, ErrNothing)
	}
	return err
}

func (f *finder) addFolder(dir string) error {
	parent, base := filepath.Dir(dir), filepath.Base(dir)
	fsys := os.DirFS(parent)
	switch {
	case f.addListed(dir), f.addFromMarketplace(dir):
	case isUsersFolder(dir) && isProject(fsys, base):
		f.addProject(&catalog.Catalog{FS: fsys, Dir: parent}, base)
	case base == ".claude-plugin", base == "hooks" && catalog.IsPlugin(fsys, ".") && exists(fsys, catalog.PluginHooksFile):
		return f.addFolder(parent)
	case base == places.Dir, isHook(fsys, base):
		return f.search(&catalog.Catalog{FS: fsys, Dir: parent}, base, 0)
	default:
		return f.search(&catalog.Catalog{FS: os.DirFS(dir), Dir: dir}, ".", 0)
	}
	return nil
}

// addListed adds the entries at or directly in a folder, as their catalog has them.
func (f *finder) addListed(dir string) bool {
	for _, folder := range []string{filepath.Dir(dir), dir} {
		top, base := filepath.Dir(folder), filepath.Base(folder)
		if base != "hooks" && base != "plugins" {
			continue
		}
		if f.catalogs[top] == nil && !catalog.IsCatalog(os.DirFS(top)) {
			continue
		}
		c, err := f.open(&catalog.Catalog{Dir: top}, ".")
		if err != nil {
			continue
		}
		if e := c.byDir[base+"/"+filepath.Base(dir)]; e != nil && folder != dir {
			f.addEntry(e, c.standard)
			return true
		}
		if folder == dir {
			for _, e := range c.Entries {
				if path.Dir(e.Dir) == base {
					f.addEntry(e, c.standard)
				}
			}
			return true
		}
	}
	return false
}

// addFromMarketplace adds a plugin as the marketplace above it lists it, so that its waivers apply.
func (f *finder) addFromMarketplace(dir string) bool {
	for top := range foldersUp(dir) {
		if top == dir || !exists(os.DirFS(top), catalog.MarketplaceFile) {
			continue
		}
		c, err := f.open(&catalog.Catalog{Dir: top}, ".")
		if err != nil {
			continue
		}
		rel, _ := filepath.Rel(top, dir) // it lies in there
		if e := c.byDir[filepath.ToSlash(rel)]; e != nil && !exists(os.DirFS(dir), catalog.MarketplaceFile) {
			f.addEntry(e, c.standard)
			return true
		}
	}
	return false
}

// addFile adds the subject that a file belongs to, for that file's sake alone.
func (f *finder) addFile(name string) error {
	dir := filepath.Dir(name)
	if s, ok := agentSubject(name); ok {
		f.subjects = append(f.subjects, s)
		return nil
	}
	if isSettingsName(name) || isOptionsName(name) {
		f.subjects = append(f.subjects, settingsSubject(name))
		return nil
	}
	if s, ok := installedOptionsSubject(name); ok {
		f.subjects = append(f.subjects, s)
		return nil
	}
	for range MaxSearchDepth {
		if isSubject(dir) {
			owner := finder{catalogs: f.catalogs}
			err := owner.addFolder(dir)
			f.addOwner(owner.subjects, name)
			return err
		}
		dir = filepath.Dir(dir)
	}
	dir, base := filepath.Split(name)
	fsys := os.DirFS(dir)
	holdsHooks := slices.Contains([]string{".json", ".md"}, path.Ext(base)) && isClaudes(fsys, base)
	if holdsHooks || base == path.Base(catalog.PluginFile) {
		f.subjects = append(f.subjects, Subject{Kind: LoneFile, Name: base, FS: fsys, Dir: ".", root: dir, only: base})
	}
	return nil
}

// addOwner adds the innermost of the subjects that hold a file.
func (f *finder) addOwner(subjects []Subject, name string) {
	var owner Subject
	for _, s := range subjects {
		within, err := filepath.Rel(s.osPath(s.Dir), name)
		isCatalogs := within == catalog.InfoFile || filepath.ToSlash(within) == catalog.MarketplaceFile
		if err == nil && filepath.IsLocal(within) && isCatalogs == (s.Kind == Catalog) {
			owner, owner.only = s, path.Join(s.Dir, filepath.ToSlash(within))
		}
	}
	if owner.only != "" {
		f.subjects = append(f.subjects, owner)
	}
}

func settingsSubject(name string) Subject {
	dir := filepath.Dir(name)
	s := projectSubject(os.DirFS(filepath.Dir(dir)), filepath.Dir(dir), filepath.Base(dir))
	s.only = path.Join(s.Dir, filepath.Base(name))
	return s
}
