package scaffold

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/lazy"
)

var (
	pythonImport = lazy.Regexp(`(?m)^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[\w., \t*]+)`)
	// moduleImport is an import in JavaScript or Ruby.
	moduleImport = lazy.Regexp(`\b(from|import|require|require_relative)[\s(]*["']([^"'\s]+)["']`)
	// moduleEndings are what an import may leave off a file's name.
	moduleEndings = []string{"", ".js", ".mjs", ".cjs", ".ts", ".mts", ".tsx", ".json", ".rb", "/index.js", "/index.ts"}
)

// pythonModules returns the files that a Python script imports from these folders or from its own package.
func pythonModules(script, text string, searched []string) []string {
	var files []string
	for _, match := range pythonImport().FindAllStringSubmatch(text, -1) {
		from, folders := strings.TrimLeft(match[1], "."), searched
		if dots := len(match[1]) - len(from); dots > 0 {
			folders = []string{filepath.Join(script, strings.Repeat("../", dots))}
		}
		for item := range strings.SplitSeq(strings.Trim(match[2], "()"), ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(item), " ")
			for _, folder := range folders {
				// What follows "from x import" may be a module of x, or a name in it.
				files = append(files, modulesOnTheWay(folder, strings.Trim(from+"."+name, "."))...)
			}
		}
	}
	return files
}

// modulesOnTheWay returns the files that importing a.b.c runs: those of a, of a.b and of a.b.c.
func modulesOnTheWay(folder, module string) []string {
	var files []string
	for part := range strings.SplitSeq(module, ".") {
		folder = filepath.Join(folder, part)
		for _, file := range []string{folder + ".py", filepath.Join(folder, "__init__.py")} {
			if isFile(file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// importedModules returns the files that a JavaScript or Ruby script imports by a relative path, and
// the names of the packages that it imports.
func importedModules(script, text string) (files, packages []string) {
	for _, match := range moduleImport().FindAllStringSubmatch(text, -1) {
		name := match[2]
		if !strings.HasPrefix(name, ".") && match[1] != "require_relative" {
			parts := strings.SplitN(name, "/", 3)
			if packages = append(packages, parts[0]); strings.HasPrefix(name, "@") && len(parts) > 1 {
				packages[len(packages)-1] += "/" + parts[1]
			}
			continue
		}
		if file := moduleFile(filepath.Join(filepath.Dir(script), name)); file != "" {
			files = append(files, file)
		}
	}
	return files, packages
}

func moduleFile(name string) string {
	// TypeScript imports a.ts as a.js.
	for _, stem := range []string{name, strings.TrimSuffix(name, filepath.Ext(name))} {
		for _, ending := range moduleEndings {
			if isFile(stem + ending) {
				return filepath.Clean(stem + ending)
			}
		}
	}
	return ""
}

// packageAround returns the nearest package.json at or above a script, and the packages that it lists.
func packageAround(script string) (file string, listed map[string]string) {
	for dir := filepath.Dir(script); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		file = filepath.Join(dir, "package.json")
		if data, err := catalog.ReadPath(file); err == nil {
			listed = map[string]string{}
			manifest := struct{ Dependencies, DevDependencies map[string]string }{listed, listed}
			_ = json.Unmarshal(data, &manifest) // a broken one lists nothing
			return file, listed
		}
	}
	return "", nil
}
