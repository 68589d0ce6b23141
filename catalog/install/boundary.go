package install

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/lazy"
)

// Several tools look upwards from a script for a file that says how to run it. Above a plugin they
// find none, but above an installed entry they would find the project's. A boundary is a file of the
// same name at the top of the entry, or of a skill, which ends that search.

const packageFile = "package.json"

// plainTypeScript is what bun and ts-node assume where there is no tsconfig.json.
const plainTypeScript = `{
  "compilerOptions": {
    "target": "es2022",
    "module": "nodenext",
    "esModuleInterop": true,
    "skipLibCheck": true
  }
}
`

var (
	goVersion      = lazy.Regexp(`(?m)^go\s+[\w.]+`)
	cargoWorkspace = lazy.Regexp(`(?m)^\s*\[workspace[\].]`)
)

// withBoundaries adds to the files of a folder those that keep the project's from applying. The
// scripts have the given module type, if any. Only the files that counts selects are looked at.
func withBoundaries(files []catalog.File, moduleType layout.ModuleType, counts func(catalog.File) bool) []catalog.File {
	tree := catalog.TreeOf(files)
	add := func(name, text string) { files = append(files, catalog.File{Path: name, Data: []byte(text)}) }
	var scripts []catalog.File
	hasTypeScript := false
	for i, file := range files {
		if !counts(file) {
			continue
		}
		if layout.RunsInNode(file.Path, file.Data) && nearest(tree, file.Path, packageFile) == "" {
			scripts = append(scripts, file)
		}
		hasTypeScript = hasTypeScript || (isTypeScript(file.Path) && nearest(tree, file.Path, "tsconfig.json") == "")
		if file.Path == "Cargo.toml" && !cargoWorkspace().Match(file.Data) {
			files[i].Data = slices.Concat(file.Data, []byte("\n[workspace]\n"))
		}
	}
	if len(scripts) > 0 {
		add(packageFile, packageText(cmp.Or(moduleType, sharedModuleType(scripts))))
	}
	if hasTypeScript {
		add("tsconfig.json", plainTypeScript)
	}
	if tree.Has("go.mod") && !tree.Has("go.work") {
		add("go.work", fmt.Sprintf("%s\n\nuse .\n", goVersion().Find(tree.Read("go.mod"))))
	}
	return files
}

func isTypeScript(name string) bool {
	return slices.Contains([]string{".ts", ".tsx", ".mts", ".cts"}, path.Ext(name))
}

func isJavaScript(name string) bool {
	return isTypeScript(name) || slices.Contains([]string{".js", ".jsx", ".mjs", ".cjs"}, path.Ext(name))
}

// nearest returns the path of the closest file with a name in the folders above a path, or "".
func nearest(tree layout.Tree, from, name string) string {
	for from != "." {
		if from = path.Dir(from); tree.Has(path.Join(from, name)) {
			return path.Join(from, name)
		}
	}
	return ""
}

// moduleTypeAbove returns the type that a skill's scripts have from the plugin around it.
func moduleTypeAbove(tree layout.Tree, skill string) layout.ModuleType {
	return layout.ModuleType(jsonOf(tree.Read(nearest(tree, skill, packageFile))).Get("type").Str())
}

// sharedModuleType returns ESModule where scripts need that and none minds it. Any others get no
// type, as they had in their plugin.
func sharedModuleType(scripts []catalog.File) layout.ModuleType {
	types := map[layout.ModuleType]bool{}
	for _, script := range scripts {
		types[layout.WrittenAs(script.Data)] = true
	}
	if types[layout.ESModule] && !types[layout.CommonJS] {
		return layout.ESModule
	}
	return ""
}

func packageText(moduleType layout.ModuleType) string {
	if moduleType == layout.ESModule || moduleType == layout.CommonJS {
		return fmt.Sprintf("{\n  \"private\": true,\n  \"type\": %q\n}\n", moduleType)
	}
	return "{\n  \"private\": true\n}\n"
}

// skillBoundaries returns the files to add to a skill. One with scripts also needs what an entry's
// folder has: safety from the project's line endings, and from its patterns such as lib/ in .gitignore.
func (s *Scope) skillBoundaries(files []catalog.File, moduleType layout.ModuleType) []catalog.File {
	all := withBoundaries(slices.Clone(files), moduleType, func(catalog.File) bool { return true })
	added := all[len(files):]
	if slices.ContainsFunc(files, isStartedByUnix) {
		attributes := "# Written by rba: a script with CRLF line endings does not start.\n* -text\n"
		added = append(added, catalog.File{Path: ".gitattributes", Data: []byte(attributes)})
	}
	if s.Name == Project && slices.ContainsFunc(files, isOftenIgnored) {
		added = append(added, ignoreFileFor(slices.Concat(files, added)))
	}
	return added
}

func isStartedByUnix(file catalog.File) bool {
	return path.Ext(file.Path) == ".sh" || strings.HasPrefix(string(file.Data[:min(len(file.Data), 2)]), "#!")
}

// oftenIgnored are folders that the usual .gitignore of some language names.
var oftenIgnored = []string{
	"bin", "build", "data", "dist", "env", "lib", "lib64", "logs", "node_modules", "obj", "out", "public", "target",
	"vendor",
}

func isOftenIgnored(file catalog.File) bool {
	isIgnored := func(folder string) bool { return slices.Contains(oftenIgnored, folder) }
	looksCompiled := path.Ext(file.Path) == ".js" // to a project in TypeScript
	return looksCompiled || slices.ContainsFunc(strings.Split(path.Dir(file.Path), "/"), isIgnored)
}

// ignoreFileFor overrides the project's patterns for just these files and their folders.
func ignoreFileFor(files []catalog.File) catalog.File {
	names := []string{ignoreName}
	for _, file := range files {
		names = append(names, file.Path)
	}
	text := "# Written by rba, so that every clone gets all of this skill, whatever the project ignores.\n"
	var patterns []string
	for _, name := range sortedSet(slices.Concat(names, parentFolders(names))) {
		if name != "." {
			patterns = append(patterns, "!"+ignorePattern(name)+"\n")
		}
	}
	return catalog.File{Path: ignoreName, Data: []byte(text + strings.Join(patterns, ""))}
}
