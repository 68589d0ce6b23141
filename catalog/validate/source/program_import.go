package source

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
)

// importModule returns the module that an import names: the hook's own, or else a library.
func (p *program) importModule(name string, at Span) *value {
	units := p.findModule(name)
	if units == nil && p.language == Python {
		units = p.findByFolderName(name, at)
	}
	if units == nil {
		return p.importLibrary(name, at)
	}
	if module := p.modules[units[0].path]; module != nil {
		return module
	}
	return p.within(&p.calling, func() *value { return p.initialise(units, name) })
}

func (p *program) importLibrary(name string, at Span) *value {
	isRelative := strings.HasPrefix(name, ".")
	isOwn := isRelative || strings.HasPrefix(name, folderMark) || strings.Contains(name, hole)
	if isOwn && !strings.HasSuffix(name, ".json") {
		p.code.Unseen = true
	}
	if p.language == JavaScript && isRelative && p.scope.unit.path != "" {
		p.noteMissing(cleanPath(parentOf(p.scope.unit.path)+"/"+name), at)
	}
	if p.language == Go {
		return library(path.Base(name))
	}
	name, isNodes := strings.CutPrefix(name, "node:")
	imported := library(strings.TrimSuffix(name, "/promises"))
	if isStandardModule(name) {
		return imported
	}
	// With folders of its own on the search path, the module may be one that was not found.
	if !isOwn && !isNodes && p.searchPath == nil {
		p.imported, p.needed[name] = append(p.imported, Mark{at, name}), true
	}
	return imported.with(ofPackage)
}

// noteMissing notes a module of the hook's own that was not found as code.
func (p *program) noteMissing(file string, at Span) {
	if strings.Contains(file, hole) || p.hasFile(file+".json") {
		return
	}
	missing := Path{Span: at, Text: spell(file), Use: Loaded, Language: JavaScript}
	missing.Name, _ = p.locate(file)
	missing.Optional = p.caught || p.flow.Conditional || len(p.active) > 0
	p.code.Paths = append(p.code.Paths, missing)
}

func (p *program) findModule(name string) []*unit {
	dir := parentOf(p.scope.unit.path)
	switch {
	case p.language == Go:
		if _, inner, found := strings.Cut(name, "/internal/"); found {
			root, _, _ := strings.Cut(dir, "/internal/")
			return p.loadPackage(root + "/internal/" + inner)
		}
	case p.language == Python && !isStandardModule(name):
		return p.findPythonModule(name, append([]string{dir, dir + "/lib", parentOf(dir)}, p.searchPath...)...)
	case p.language == JavaScript && strings.HasPrefix(name, "."):
		name = dir + "/" + name
		fallthrough
	case p.language == JavaScript && strings.HasPrefix(name, folderMark):
		asTypeScript := strings.TrimSuffix(name, ".js") + ".ts"
		return p.loadFirst(name, name+".js", name+".cjs", name+"/index.js", asTypeScript, name+"/index.ts")
	}
	return nil
}

func (p *program) findPythonModule(name string, folders ...string) []*unit {
	file := strings.ReplaceAll(strings.TrimLeft(name, "."), ".", "/")
	for _, folder := range folders {
		if units := p.loadFirst(folder+"/"+file+".py", folder+"/"+file+"/__init__.py"); units != nil {
			return units
		}
	}
	return nil
}

func (p *program) loadFirst(candidates ...string) []*unit {
	for _, file := range candidates {
		if LanguageOfFile(file) != p.language {
			continue
		}
		if u := p.load(cleanPath(file), p.language); u != nil {
			return []*unit{u}
		}
	}
	return nil
}

// findByFolderName finds a module that is imported from the folder above the plugin, and so through the
// name of the plugin's own.
func (p *program) findByFolderName(name string, at Span) []*unit {
	folder, inner, isNested := strings.Cut(name, ".")
	if !isNested || folder == "" || !slices.Contains(p.searchPath, parentOf(pluginRoot)) {
		return nil
	}
	units := p.findPythonModule(inner, pluginRoot)
	if units != nil && !p.flow.OnError {
		p.code.FolderImports = append(p.code.FolderImports, Mark{at, folder})
	}
	return units
}

// checkDefined notes a use of a name that Node defines only in CommonJS.
func (p *program) checkDefined(name string, at Span) {
	if why := p.lacksName(name); why != "" {
		isCertain := !p.flow.Conditional && !p.caught
		p.code.Undefined = append(p.code.Undefined, Undefined{Mark{at, name}, why, isCertain})
	}
}

// lacksName returns what makes the current file an ES module, if a name is not defined there for that reason.
func (p *program) lacksName(name string) string {
	isCommonJS := name == "require" || name == "__dirname" || name == "__filename"
	u := p.scope.unit
	switch {
	case !isCommonJS, p.interpreter != "node", p.scope.find(name) != nil:
	case path.Ext(u.path) == ".mjs":
		return "its name ends in .mjs"
	case path.Ext(u.path) != ".js":
	case u.program.HasImportStatement:
		return "it has an import statement"
	case p.packageType(parentOf(u.path)) == "module":
		return `its package.json has "type": "module"`
	}
	return ""
}

// packageType returns the "type" in the package.json that governs a folder.
func (p *program) packageType(dir string) string {
	for range strings.Count(dir, "/") + 1 {
		name, isInside := p.locate(dir + "/package.json")
		dir = parentOf(dir)
		if !isInside {
			break
		}
		if data, err := p.reader.ReadFile(name); err == nil {
			var manifest struct{ Type string }
			_ = json.Unmarshal(data, &manifest) // one that is not JSON sets no type
			return manifest.Type
		}
	}
	return ""
}
