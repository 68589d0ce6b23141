package build

import (
	_ "embed"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
)

// carriedArchive is the vendor folder of the SDK and all included hooks together, so that an entry of any of
// them is built with no Go and no network. It changes only with what they import, and TestVendoredModules says when.
//
//go:embed vendored.tar.gz
var carriedArchive []byte

const modulesFile = "vendor/modules.txt"

// A vendoredModule is one module's part of modules.txt.
type vendoredModule struct {
	path, version string
	// goVersion is the one that its go.mod names, if any.
	goVersion string
	packages  []string
}

// A vendorFolder is a vendor folder, with its files by the import path of their folder.
type vendorFolder struct {
	modules []vendoredModule
	files   map[string][]catalog.File
}

var carried = sync.OnceValue(func() vendorFolder {
	files, _ := catalog.Unpack(carriedArchive) // without it, Go is asked
	v := vendorFolder{files: map[string][]catalog.File{}}
	for _, file := range files {
		if file.Path == modulesFile {
			v.modules = parseModules(string(file.Data))
			continue
		}
		dir := strings.TrimPrefix(path.Dir(file.Path), "vendor/")
		v.files[dir] = append(v.files[dir], file)
	}
	return v
})

func parseModules(text string) []vendoredModule {
	var modules []vendoredModule
	for line := range strings.Lines(text) {
		switch words := strings.Fields(line); words[0] {
		case "#":
			modules = append(modules, vendoredModule{path: words[1], version: words[2]})
		case "##":
			_, modules[len(modules)-1].goVersion, _ = strings.Cut(strings.TrimSpace(line), "go ")
		default:
			modules[len(modules)-1].packages = append(modules[len(modules)-1].packages, words[0])
		}
	}
	return modules
}

// carriedVendor returns the go.mod and the vendor folder of a module with these imports, or false if rba lacks one.
func carriedVendor(imports []string, goVersion string) ([]catalog.File, bool) {
	v := carried()
	needed := map[string]bool{}
	for len(imports) > 0 {
		imported := imports[0]
		if imports = imports[1:]; needed[imported] {
			continue
		}
		if !v.has(imported) {
			return nil, false
		}
		needed[imported], imports = true, append(imports, v.importsOf(imported)...)
	}
	var files []catalog.File
	var listing strings.Builder
	versions := map[string]string{}
	for _, m := range v.modules {
		packages := slices.DeleteFunc(slices.Clone(m.packages), func(p string) bool { return !needed[p] })
		if len(packages) == 0 {
			continue
		}
		versions[m.path] = m.version
		listing.WriteString("# " + m.path + " " + m.version + "\n")
		listing.WriteString(strings.TrimSuffix("## explicit; go "+m.goVersion, "; go ") + "\n")
		listing.WriteString(strings.Join(packages, "\n") + "\n")
		files = append(files, v.filesOf(m, needed)...)
	}
	return append(files,
		catalog.File{Path: modulesFile, Data: []byte(listing.String())},
		catalog.File{Path: "go.mod", Data: goModFile(rba.Module, goVersion, versions)},
	), true
}

func (v vendorFolder) has(imported string) bool {
	return slices.ContainsFunc(v.modules, func(m vendoredModule) bool { return slices.Contains(m.packages, imported) })
}

// importsOf returns the vendored packages that one imports, on any platform.
func (v vendorFolder) importsOf(dir string) []string {
	var imports []string
	for _, file := range v.files[dir] {
		if !isGoSource(path.Base(file.Path)) {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file.Path, file.Data, parser.ImportsOnly)
		if err != nil {
			continue // the compiler reports it, if the file takes part
		}
		for _, spec := range parsed.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); v.has(imported) {
				imports = append(imports, imported)
			}
		}
	}
	return imports
}

// filesOf returns a module's files but the code of packages that are not needed, and so keeps its licences.
func (v vendorFolder) filesOf(m vendoredModule, needed map[string]bool) []catalog.File {
	var files []catalog.File
	for dir, children := range v.files {
		if v.moduleOf(dir) != m.path {
			continue
		}
		for _, file := range children {
			if needed[dir] || path.Ext(file.Path) != ".go" {
				files = append(files, file)
			}
		}
	}
	return files
}

func (v vendorFolder) moduleOf(dir string) (longest string) {
	for _, m := range v.modules {
		if _, ok := below(m.path, dir); ok && len(m.path) > len(longest) {
			longest = m.path
		}
	}
	return longest
}
