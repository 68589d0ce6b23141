// Package catalog loads entries, which are standalone hooks and bundles, from a file system.
// The packages below it do one job each with them.
package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba"
	"github.com/rba/rba/internal/parallel"
	"github.com/rba/rba/internal/suggest"
)

// ErrNoCatalog is the error of a folder that holds no entry and is not laid out to hold any.
var ErrNoCatalog = errors.New("no catalog here: expected a hooks/ or plugins/ folder")

// A Catalog is a set of entries: a folder with hooks/ or plugins/, a marketplace, or one plugin.
type Catalog struct {
	FS fs.FS
	// Dir is the absolute path of the folder, or "" when the catalog is not on disk.
	Dir  string
	Info Info
	// Entries are sorted by name. One that cannot be read is among them, with its Err set.
	Entries []*Entry
	// Waivers are a marketplace's reasons, by rule, which hold for each of its entries.
	Waivers map[string]string
	// Remote are the plugins that a marketplace lists and keeps elsewhere.
	Remote []Listing
	// Err is what is wrong with catalog.json or marketplace.json.
	Err error

	// otherNames leads from a name that an entry is listed under, or once was, towards its own.
	otherNames map[string]string
	// looseSkills is set on a folder of skills with no manifest.
	looseSkills  bool
	repositories repositories
}

// Builtin returns the catalog that is embedded in rba.
var Builtin = sync.OnceValue(func() *Catalog { return read(rba.Files, "") })

// Open loads the catalog in a folder. No path or symbolic link can lead out of that folder.
func Open(dir string) (*Catalog, error) {
	c, err := OpenAny(dir)
	if err == nil && c.isEmpty() {
		return nil, fmt.Errorf("%s: %w", c.Dir, ErrNoCatalog)
	}
	return c, err
}

// OpenAny is [Open] for a folder that need not hold any entry.
func OpenAny(dir string) (*Catalog, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := confined(dir).Stat("."); err != nil {
		return nil, err
	}
	return read(Unpacked(confined(dir)), dir), nil
}

func (c *Catalog) isEmpty() bool {
	return len(c.Entries)+len(c.Remote) == 0 && c.Err == nil && !IsCatalog(c.FS)
}

// Load reads the catalog at the top of a file system.
func Load(fsys fs.FS) *Catalog { return read(fsys, "") }

// LoadAt is [Load] for a file system that stands for the folder with this absolute path.
func LoadAt(fsys fs.FS, dir string) *Catalog { return read(fsys, dir) }

// ReadHook reads a folder of the catalog's file system as a standalone hook, listed or not.
func (c *Catalog) ReadHook(dir string) *Entry { return readHook(c, dir) }

// ReadPlugin reads a folder of the catalog's file system as a plugin, listed or not.
func (c *Catalog) ReadPlugin(dir string) *Entry {
	name := filepath.Base(filepath.Join(cmp.Or(c.Dir, "plugin"), dir))
	return readPlugin(c, pluginPlace{dir: dir, listing: Listing{Name: name}})
}

// Find returns the entry with this name. Its error suggests another name.
func (c *Catalog) Find(name string) (*Entry, error) {
	if listing, ok := c.RemoteNamed(name); ok {
		return nil, fmt.Errorf("%s only lists %s, which comes from %s", c, name, listing.Remote())
	}
	switch found := c.Named(name); len(found) {
	case 0:
		return nil, fmt.Errorf("%s has no entry named %q; %s", c, name, suggest.Hint(name, c.Offers()))
	case 1:
		return found[0], nil
	default:
		return nil, fmt.Errorf("%s and %s are both named %q; rename one", found[0].Path("."), found[1].Path("."), name)
	}
}

// Select returns the entries with these names, or all of them when no name is given.
func (c *Catalog) Select(names []string) ([]*Entry, error) {
	if len(names) == 0 {
		names = c.Names()
	}
	var entries []*Entry
	seen := map[string]bool{}
	for _, name := range names {
		entry, err := c.Find(name)
		if err != nil {
			return nil, err
		}
		if !seen[name] {
			entries, seen[name] = append(entries, entry), true
		}
	}
	return entries, nil
}

// FindHook returns the standalone hook that a bundle of this catalog means by a name: the
// catalog's own, or else the built-in one.
func (c *Catalog) FindHook(name string) (*Entry, error) {
	catalogs := []*Catalog{c, Builtin()}
	for _, from := range catalogs {
		for _, entry := range from.Named(name) {
			if entry.Kind == Hook {
				return entry, nil
			}
		}
	}
	var names []string
	for _, entry := range slices.Concat(c.Entries, Builtin().Entries) {
		if entry.Kind == Hook {
			names = append(names, entry.Name)
		}
	}
	slices.Sort(names)
	return nil, fmt.Errorf("there is no hook named %q; %s", name, suggest.Hint(name, slices.Compact(names)))
}

// Names returns the names of the entries.
func (c *Catalog) Names() []string {
	names := make([]string, len(c.Entries))
	for i, entry := range c.Entries {
		names[i] = entry.Name
	}
	return slices.Compact(names)
}

// IsBuiltin reports whether this is the catalog that is embedded in rba.
func (c *Catalog) IsBuiltin() bool { return c.FS == fs.FS(rba.Files) }

// String names the catalog in a message.
func (c *Catalog) String() string {
	if c.IsBuiltin() {
		return "the built-in catalog"
	}
	return strings.TrimSpace("the catalog " + c.Dir)
}

// Named returns the entries with this name, of which a sound catalog has at most one.
func (c *Catalog) Named(name string) []*Entry {
	first, _ := slices.BinarySearchFunc(c.Entries, name, func(e *Entry, name string) int {
		return cmp.Compare(e.Name, name)
	})
	end := first
	for end < len(c.Entries) && c.Entries[end].Name == name {
		end++
	}
	return c.Entries[first:end]
}

func read(fsys fs.FS, dir string) *Catalog {
	c := &Catalog{FS: fsys, Dir: dir}
	top := &Entry{Catalog: c, Dir: "."}
	top.decode(InfoFile, &c.Info)
	market := top.readMarketplace()
	c.Info.Name = cmp.Or(c.Info.Name, market.Name)
	c.Info.Owner = cmp.Or(c.Info.Owner, market.Owner.Name)
	c.Err, c.Waivers = top.Err, readMarketplaceWaivers(c)

	if !IsPlugin(fsys, ".") {
		folders := slices.DeleteFunc(subfolders(fsys, "hooks"), func(folder string) bool { return !IsHook(fsys, folder) })
		c.Entries = parallel.Map(folders, c.ReadHook)
	}
	plugins := parallel.Map(c.pluginPlaces(market), func(place pluginPlace) *Entry { return readPlugin(c, place) })
	c.Entries, c.otherNames = append(c.Entries, plugins...), map[string]string{}
	maps.Copy(c.otherNames, market.Renames)
	for _, e := range plugins {
		if listed := e.ListedAs(); listed != "" && listed != e.Name {
			c.otherNames[listed] = e.Name
		}
		e.narrowSkills()
	}
	slices.SortFunc(c.Entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Dir, b.Dir))
	})
	return c
}
