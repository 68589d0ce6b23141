package install

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/layout"
)

// A plugin is a built entry on its way to being installed flat. Its skills, commands and agents go
// to the folders where the client looks for them, and what they and its hooks use to a folder of its own.
type plugin struct {
	*layout.Plugin
	entry  *catalog.Entry
	folder *build.Folder
	scope  *Scope
	uses   layout.Uses
	// destinations tell where each component goes, and what it is called there.
	destinations map[*layout.Component]destination
	names        flatNames
}

// A destination is a component's place in a scope.
type destination struct{ path, name string }

// readPlugin works out where the parts of a built entry go. Its peers are the scope's other entries.
func (s *Scope) readPlugin(entry *catalog.Entry, folder *build.Folder, peers map[string]*Record) *plugin {
	p := &plugin{
		entry: entry, folder: folder, scope: s,
		destinations: map[*layout.Component]destination{}, names: flatNamesOf(peers),
	}
	p.Plugin, p.uses = entry.Layout(catalog.TreeOf(slices.DeleteFunc(slices.Clone(folder.Files), isLauncherPart)))
	var own []flatName
	taken := map[string]bool{}
	for _, c := range p.Components {
		p.destinations[c] = p.destinationOf(c, taken)
		for _, name := range c.Names {
			scoped := strings.TrimPrefix(name, entry.Name+":")
			own = append(own, flatName{kind: c.Kind, scoped: scoped, flat: p.destinations[c].name})
		}
	}
	for _, prefix := range entry.Prefixes() {
		p.names[prefix] = own
	}
	return p
}

// isForRBA reports whether the entry was written to be installed by rba, and so is taken as it is.
func (p *plugin) isForRBA() bool {
	return p.entry.Kind == catalog.Hook || p.entry.Has(catalog.BundleMetaFile)
}

// destinationOf takes the plugin's name off a component's, unless the rest alone would replace one of the
// client's own, such as /help, or another of the plugin's.
func (p *plugin) destinationOf(c *layout.Component, taken map[string]bool) destination {
	usual := destination{path: path.Join(c.Kind.Folder, c.Place)}
	if len(c.Names) == 0 {
		return usual
	}
	usual.name = c.Names[0]
	key := "/" + usual.name // skills and commands share their names
	if c.Kind == claude.Agents || c.Kind == claude.OutputStyles {
		usual.name = usual.name[strings.LastIndex(usual.name, ":")+1:]
		key = path.Join(c.Kind.Folder, usual.name)
	}
	replaces := c.Kind.IsClientsOwn(usual.name) && !p.isForRBA()
	if isFree := !taken[key]; isFree && !replaces {
		taken[key] = true
		return usual
	}
	name := p.entry.Name + "-" + strings.ReplaceAll(c.Names[0], ":", "-")
	switch c.Kind {
	case claude.Commands: // a folder of commands gives them its name as a prefix
		return destination{path: path.Join(c.Kind.Folder, p.entry.Name, c.Place), name: p.entry.Name + ":" + usual.name}
	case claude.Skills:
		return destination{path: path.Join(c.Kind.Folder, name), name: name}
	case claude.Agents:
		return destination{path: usual.path, name: name}
	}
	return usual
}

// flatPath returns where a file or folder of a component lies in the scope.
func (p *plugin) flatPath(name string) string {
	c := p.Owner(name)
	return path.Join(p.destinations[c].path, layout.Within(c.Path, name))
}

// components returns the files of the skills, agents and the like, named as they lie in the scope.
func (p *plugin) components() ([]catalog.File, error) {
	var files []catalog.File
	byPath, bySkill := map[string][]byte{}, map[*layout.Component][]catalog.File{}
	for _, file := range p.folder.Files {
		if !p.uses.InComponents[file.Path] {
			continue
		}
		c := p.Owner(file.Path)
		if layout.IsText(file.Data) {
			file.Data = []byte(p.names.rewrite(p.flatText(c, file.Path, string(file.Data))))
		}
		if c.Kind == claude.Skills {
			bySkill[c] = append(bySkill[c], catalog.File{Path: layout.Within(c.Path, file.Path), Data: file.Data})
		}
		file.Path = p.flatPath(file.Path)
		if other, taken := byPath[file.Path]; !taken {
			byPath[file.Path], files = file.Data, append(files, file)
		} else if !bytes.Equal(other, file.Data) {
			return nil, fmt.Errorf("%s has two files that would both be installed as %s", p.entry.Name, file.Path)
		}
	}
	for _, c := range p.Components {
		for _, file := range p.scope.skillBoundaries(bySkill[c], moduleTypeAbove(p.Tree, c.Path)) {
			file.Path = path.Join(p.destinations[c].path, file.Path)
			files = append(files, file)
		}
	}
	return files, nil
}

// ownFiles picks the files of the entry's own folder. A component is there too only if something looks for it there.
func (p *plugin) ownFiles(built []catalog.File) []catalog.File {
	var files []catalog.File
	for _, file := range built {
		switch {
		case p.isForRBA():
		case p.Owner(file.Path) != nil && !p.uses.InPlace[file.Path]:
			continue
		case file.Path == catalog.PluginFile:
			file.Data = withoutComponents(file.Data)
		}
		if p.isAuthorsText(file) && !p.getsScopedNames(file.Path) {
			file.Data = []byte(p.names.rewrite(string(file.Data)))
		}
		files = append(files, file)
	}
	return withBoundaries(build.WithScriptsOf(files), "", p.isAuthorsText)
}

// withoutComponents returns a manifest that does not name the components that have left its folder.
func withoutComponents(manifest []byte) []byte {
	for _, kind := range claude.ComponentKinds {
		if doc, err := jsondoc.Parse(manifest); err == nil && doc.Root.Get(kind.Key) != nil {
			if doc, err = doc.Remove(doc.Root.Get(kind.Key)); err == nil {
				manifest = doc.Data
			}
		}
	}
	return manifest
}

func isLauncherPart(file catalog.File) bool {
	return slices.Contains(catalog.LauncherParts, file.Path)
}

// isAuthorsText holds for text that is the plugin's own, and not rba's or a dependency's.
func (p *plugin) isAuthorsText(file catalog.File) bool {
	isGoSource := p.folder.HasGo() && inFolder(catalog.SourceDir, file.Path)
	isDependency := slices.Contains(strings.Split(file.Path, "/"), "node_modules")
	return layout.IsText(file.Data) && !isLauncherPart(file) && !isGoSource && !isDependency
}
