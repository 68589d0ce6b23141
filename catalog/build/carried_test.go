package build

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
)

var update = flag.Bool("update", false, "write vendored.tar.gz anew")

// vendoredByGo returns what Go vendors for the SDK and all included hooks, less the modules' manuals.
func vendoredByGo(t *testing.T) []catalog.File {
	tree := newSourceTree()
	for _, top := range []string{"sdk", "hooks"} {
		check(t, fs.WalkDir(rba.Files, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || !isGoSource(entry.Name()) || strings.Contains(name, "/testdata/") {
				return err
			}
			return tree.addPackage(ownModule(), path.Dir(name))
		}))
	}
	versions, _, err := tree.requirements()
	check(t, err)
	files, err := tree.vendorWithGo(t.Context(), goModFile(rba.Module, ownModule().file.Go.Version, versions), nil)
	check(t, err)
	files = slices.DeleteFunc(files, func(file catalog.File) bool {
		base := path.Base(file.Path)
		isLicence := strings.HasPrefix(base, "LICEN") || strings.HasPrefix(base, "COPYING")
		isManual := path.Ext(base) == ".md" && !isLicence
		return file.Path == "go.mod" || base[0] == '.' || isManual
	})
	sortFiles(files)
	return files
}

func TestVendoredModules(t *testing.T) {
	want, err := catalog.Tar(vendoredByGo(t))
	check(t, err)
	if *update {
		check(t, os.WriteFile("vendored.tar.gz", catalog.Compress(want), 0o644))
		return
	}
	if got, _ := catalog.Decompress(carriedArchive); !bytes.Equal(got, want) {
		t.Error("the SDK or a hook imports other modules than rba carries; run go test ./catalog/build -run Vendored -update")
	}
}
