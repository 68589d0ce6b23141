package build

import (
	"errors"
	"go/version"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
)

// A goModule is the Go module that a catalog's hooks belong to.
type goModule struct {
	catalog *catalog.Catalog
	// dir is the folder of go.mod in the catalog.
	dir  string
	file *modfile.File
	sums []byte
}

var ownModule = sync.OnceValue(func() *goModule {
	module, err := hooksModule(catalog.Builtin())
	if err != nil {
		panic(err) // rba was compiled with this very file
	}
	return module
})

// hooksModule reads hooks/go.mod, or else a go.mod at the top. Hooks that import only the SDK need neither.
func hooksModule(c *catalog.Catalog) (*goModule, error) {
	for _, dir := range []string{"hooks", "."} {
		m := &goModule{catalog: c, dir: dir}
		data, err := catalog.ReadFile(c.FS, path.Join(dir, "go.mod"))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		m.sums, _ = catalog.ReadFile(c.FS, path.Join(dir, "go.sum")) // Go reports any sum that it misses
		m.file, err = modfile.Parse(m.path(path.Join(dir, "go.mod")), data, nil)
		return m, err
	}
	return &goModule{catalog: c, dir: "hooks", file: &modfile.File{}}, nil
}

// locate returns the module and folder of a package that is copied rather than vendored: one of
// this module's own, or the SDK, which is always the one embedded in rba.
func (m *goModule) locate(imported string) (*goModule, string) {
	if rest, ok := below(rba.Module+"/sdk", imported); ok {
		return ownModule(), path.Join("sdk", rest)
	}
	if m.file.Module != nil {
		if rest, ok := below(m.file.Module.Mod.Path, imported); ok {
			return m, path.Join(m.dir, rest)
		}
	}
	return nil, ""
}

// provider returns the requirement that supplies a package, or nil.
func (m *goModule) provider(imported string) *modfile.Require {
	var longest *modfile.Require
	for _, r := range m.file.Require {
		if _, ok := below(r.Mod.Path, imported); ok && (longest == nil || len(r.Mod.Path) > len(longest.Mod.Path)) {
			longest = r
		}
	}
	return longest
}

// path names a file of the module's catalog in a message.
func (m *goModule) path(name string) string { return filepath.Join(m.catalog.Dir, name) }

func below(parent, imported string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(imported+"/", parent+"/")
	return rest, ok
}

// newestGo returns the highest language version that any of the modules asks for.
func newestGo(modules []*goModule) string {
	newest := ownModule().file.Go.Version
	for _, m := range modules {
		if m.file.Go != nil && version.Compare("go"+m.file.Go.Version, "go"+newest) > 0 {
			newest = m.file.Go.Version
		}
	}
	return newest
}
