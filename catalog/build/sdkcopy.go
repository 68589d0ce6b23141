package build

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/newline"
)

// SDKDir is the folder of a catalog that holds its copy of the SDK.
const SDKDir = ".rba"

// SDKCopy returns the module that a catalog keeps in [SDKDir], so that go test and editors find
// the SDK with nothing to fetch. Paths are relative to that folder. Builds never use it.
func SDKCopy() ([]catalog.File, error) {
	files, versions, err := sdkSource()
	if err != nil {
		return nil, err
	}
	files = append(files,
		license("LICENSE"),
		catalog.File{Path: "go.mod", Data: goModFile(rba.Module, ownModule().file.Go.Version, versions)},
		catalog.File{Path: ".gitattributes", Data: []byte("* -text linguist-generated\n")},
	)
	sortFiles(files)
	return files, nil
}

// HooksModule returns the go.mod and go.sum with which a catalog's hooks/ folder starts. They list
// what any package of the SDK imports, so that a hook can use one without go mod tidy.
func HooksModule() ([]catalog.File, error) {
	_, versions, err := sdkSource()
	if err != nil {
		return nil, err
	}
	var sums []byte
	for line := range strings.Lines(string(newline.ToLF(ownModule().sums))) {
		if module, _, _ := strings.Cut(line, " "); versions[module] != "" {
			sums = append(sums, line...)
		}
	}
	versions[rba.Module] = "v0.0.0"
	goMod := fmt.Appendf(goModFile("hooks", ownModule().file.Go.Version, versions), "\nreplace %s => ../%s\n",
		rba.Module, SDKDir)
	return []catalog.File{{Path: "go.mod", Data: goMod}, {Path: "go.sum", Data: sums}}, nil
}

// sdkSource returns every package of the SDK, and the versions of the modules that they import.
func sdkSource() ([]catalog.File, map[string]string, error) {
	tree := newSourceTree()
	err := fs.WalkDir(rba.Files, "sdk", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !isGoSource(entry.Name()) {
			return err
		}
		return tree.addPackage(ownModule(), path.Dir(name))
	})
	if err != nil {
		return nil, nil, err
	}
	versions, _, err := tree.requirements()
	return tree.files, versions, err
}

// license returns the terms that go with every copy of the SDK.
func license(name string) catalog.File {
	text, _ := rba.Files.ReadFile("LICENSE") // it is embedded
	return catalog.File{Path: name, Data: newline.ToLF(text)}
}
