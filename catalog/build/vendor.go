package build

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/rba/rba"
	"github.com/rba/rba/catalog"
)

// vendor returns the tree's go.mod and, if it imports other modules, its vendor folder.
func (t *sourceTree) vendor(ctx context.Context, goVersion string) ([]catalog.File, error) {
	versions, team, err := t.requirements()
	if err != nil {
		return nil, err
	}
	goMod := goModFile(rba.Module, goVersion, versions)
	if len(versions) == 0 {
		return []catalog.File{{Path: "go.mod", Data: goMod}}, nil
	}
	if team == nil {
		if files, ok := carriedVendor(slices.Collect(maps.Keys(t.foreign)), goVersion); ok {
			return files, nil
		}
	}
	return t.vendorWithGo(ctx, goMod, team)
}

// vendorWithGo lets Go fetch the modules. The team's is nil where only rba's own hooks import any.
func (t *sourceTree) vendorWithGo(ctx context.Context, goMod []byte, team *goModule) ([]catalog.File, error) {
	sums := ownModule().sums
	var localPaths map[string]string
	if team != nil {
		var replacements []byte
		replacements, localPaths = team.replacements()
		goMod, sums = append(goMod, replacements...), slices.Concat(sums, team.sums)
	}

	stage, err := os.MkdirTemp("", "rba-vendor-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(stage)
	// Go vendors what the module imports, and one file of imports says that as well as the whole tree.
	imports := []byte("package main\n")
	for _, imported := range slices.Sorted(maps.Keys(t.foreign)) {
		imports = fmt.Appendf(imports, "import _ %q\n", imported)
	}
	err = WriteFiles(stage, catalog.File{Path: "go.mod", Data: goMod}, catalog.File{Path: "go.sum", Data: sums},
		catalog.File{Path: "main.go", Data: imports})
	if err == nil && team != nil { // two modules' requirements may call for newer versions of each other's
		err = runGo(ctx, stage, []string{"GOFLAGS=-mod=mod"}, "list", "-deps", ".")
	}
	if err == nil {
		err = runGo(ctx, stage, []string{"GOFLAGS=-mod=mod"}, "mod", "vendor")
	}
	if err != nil {
		return nil, fmt.Errorf("fetch the modules that the hooks import: %w", err)
	}
	return readVendored(stage, localPaths)
}

// requirements returns the version of each module to require. A team's hooks bring all of their
// own go.mod. Of rba's long list only the modules in use count, so that no other has to be fetched.
func (t *sourceTree) requirements() (versions map[string]string, team *goModule, err error) {
	versions = map[string]string{}
	require := func(r *modfile.Require) {
		if r.Mod.Path != rba.Module && semver.Compare(r.Mod.Version, versions[r.Mod.Path]) > 0 {
			versions[r.Mod.Path] = r.Mod.Version
		}
	}
	for _, imported := range slices.Sorted(maps.Keys(t.foreign)) {
		from := t.foreign[imported]
		own := ownModule().provider(imported)
		theirs := from.provider(imported)
		switch {
		case theirs != nil && theirs.Mod.Path != rba.Module && !from.isOwn():
			team = from
		case own == nil:
			return nil, nil, fmt.Errorf("no module in %s provides %s; run go get %[2]s there",
				from.path(from.dir+"/go.mod"), imported)
		}
		if own != nil {
			require(own)
		}
	}
	if team != nil {
		for _, r := range team.file.Require {
			require(r)
		}
	}
	return versions, team, nil
}

// isOwn also holds for a checkout of rba, which is the built-in catalog on disk.
func (m *goModule) isOwn() bool { return m.file.Module != nil && m.file.Module.Mod.Path == rba.Module }

// replacements returns the module's replace lines, with absolute paths, and for each such path a
// name to stand for it in the result, which must not depend on where it was built.
func (m *goModule) replacements() (lines []byte, localPaths map[string]string) {
	localPaths = map[string]string{}
	for _, r := range m.file.Replace {
		if r.Old.Path == rba.Module {
			continue
		}
		target := r.New.Path
		if modfile.IsDirectoryPath(target) {
			if !filepath.IsAbs(target) {
				target = filepath.Join(m.path(m.dir), target)
			}
			localPaths[target] = "./vendor/" + r.Old.Path
		}
		lines = fmt.Appendf(lines, "\nreplace %s => %s\n",
			strings.TrimSpace(r.Old.Path+" "+r.Old.Version), strings.TrimSpace(modfile.AutoQuote(target)+" "+r.New.Version))
	}
	return lines, localPaths
}

func goModFile(module, goVersion string, versions map[string]string) []byte {
	text := fmt.Appendf(nil, "module %s\n\ngo %s\n", module, goVersion)
	if len(versions) == 0 {
		return text
	}
	text = append(text, "\nrequire (\n"...)
	for _, path := range slices.Sorted(maps.Keys(versions)) {
		text = fmt.Appendf(text, "\t%s %s\n", path, versions[path])
	}
	return append(text, ")\n"...)
}

func readVendored(stage string, localPaths map[string]string) ([]catalog.File, error) {
	var files []catalog.File
	fsys := os.DirFS(stage)
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "main.go" || name == "go.sum" || isGitControl(name) {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		if name == "go.mod" || name == "vendor/modules.txt" {
			for local, standIn := range localPaths {
				for _, spelling := range []string{modfile.AutoQuote(local), local} {
					data = bytes.ReplaceAll(data, []byte("=> "+spelling+"\n"), []byte("=> "+standIn+"\n"))
				}
			}
		}
		files = append(files, catalog.File{Path: name, Data: data})
		return err
	})
	return files, err
}
