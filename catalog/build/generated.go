package build

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/templates"
)

// SDKDir is the folder of a catalog that holds its copy of the SDK.
const SDKDir = ".rba"

// Generated returns the files that rba keeps up to date in a bundle's source, each as it should
// be now. What the bundle's author wrote in them stays byte for byte.
func Generated(bundle *catalog.Entry) ([]catalog.File, error) {
	hooks, err := readableHooks(bundle)
	if err != nil || bundle.Built || bundle.Kind != catalog.Bundle {
		return nil, err
	}
	current := map[string][]byte{catalog.PluginHooksFile: []byte("{\n  \"hooks\": {}\n}\n")}
	for _, name := range []string{catalog.PluginHooksFile, catalog.ReadmeFile, catalog.LauncherFile} {
		if data, err := bundle.ReadFile(name); err == nil {
			current[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	var files []catalog.File
	if len(hooks) > 0 || len(bundle.OwnHandlers()) < len(bundle.Handlers) {
		data, err := withHookHandlers(current[catalog.PluginHooksFile], bundle, hooks)
		if err != nil {
			return nil, jsondoc.InFile(bundle.Path(catalog.PluginHooksFile), err)
		}
		files = append(files, catalog.File{Path: catalog.PluginHooksFile, Data: data})
	}
	if readme := current[catalog.ReadmeFile]; len(hooks) > 0 || strings.Contains(string(readme), sectionStart) {
		files = append(files, catalog.File{Path: catalog.ReadmeFile, Data: withHooksSection(readme, bundle, hooks)})
	}
	if len(hooks) == 0 {
		return files, nil
	}
	if launcher := current[catalog.LauncherFile]; launcher != nil && !IsLauncher(launcher) {
		return nil, fmt.Errorf("%s: a bundle needs this name for its launcher; rename yours", bundle.Path(catalog.LauncherFile))
	}
	return append(files, catalog.File{Path: catalog.LauncherFile, Data: templates.Launcher, Executable: true}), nil
}

func withHookHandlers(data []byte, bundle *catalog.Entry, hooks []*catalog.Entry) ([]byte, error) {
	var want []claude.Registration
	for _, hook := range hooks {
		want = append(want, hookHandlers(bundle, hook)...)
	}
	doc, err := jsondoc.Parse(data)
	if err == nil {
		doc, err = claude.Unregister(doc, func(r claude.Registration) bool {
			if i := slices.IndexFunc(want, r.Equal); i >= 0 {
				want = slices.Delete(want, i, i+1)
				return false
			}
			return bundle.IsGenerated(r.Handler)
		}, "/hooks")
	}
	if err == nil {
		doc, err = claude.Register(doc, want)
	}
	if err != nil {
		return nil, err
	}
	return doc.Data, nil
}

// SDKCopy returns the module that a catalog keeps in [SDKDir], so that go test and editors find
// the SDK with nothing to fetch. Paths are relative to that folder. Builds never use it.
func SDKCopy() ([]catalog.File, error) {
	tree := &sourceTree{copied: map[string]bool{}, foreign: map[string]*goModule{}}
	err := fs.WalkDir(rba.Files, "sdk", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !isGoSource(entry.Name()) {
			return err
		}
		return tree.addPackage(ownModule(), path.Dir(name))
	})
	if err != nil {
		return nil, err
	}
	versions, _, err := tree.requirements()
	if err != nil {
		return nil, err
	}
	license, err := rba.Files.ReadFile("LICENSE")
	files := append(tree.files,
		catalog.File{Path: "LICENSE", Data: unixLines(license)},
		catalog.File{Path: "go.mod", Data: goModFile(rba.Module, ownModule().file.Go.Version, versions)},
		catalog.File{Path: "go.sum", Data: sumsOf(versions)},
		catalog.File{Path: ".gitattributes", Data: []byte("* -text linguist-generated\n")},
	)
	sortFiles(files)
	return files, err
}

// sumsOf returns the lines of rba's go.sum that are about these modules.
func sumsOf(versions map[string]string) []byte {
	var sums []byte
	for line := range strings.Lines(string(unixLines(ownModule().sums))) {
		if module, _, _ := strings.Cut(line, " "); versions[module] != "" {
			sums = append(sums, line...)
		}
	}
	return sums
}
