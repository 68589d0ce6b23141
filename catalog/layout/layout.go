// Package layout tells what a plugin is made of: its skills, commands and agents, the names that
// they go by, and which of its other files those and its hooks use. It reads, and runs nothing.
package layout

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
)

// A Tree is the files of a plugin, named from its folder with forward slashes.
type Tree struct {
	// Paths are sorted.
	Paths []string
	// Read returns nothing for a file that cannot be read.
	Read func(path string) []byte
}

// Has reports whether there is a file with this path.
func (t Tree) Has(file string) bool {
	_, found := slices.BinarySearch(t.Paths, file)
	return found
}

// Below returns the files in a folder and in the folders below it.
func (t Tree) Below(folder string) []string {
	if folder == "." {
		return t.Paths
	}
	return t.startingWith(folder + "/")
}

// Exists reports whether there is a file or a folder with this path.
func (t Tree) Exists(name string) bool { return t.Has(name) || len(t.Below(name)) > 0 }

func (t Tree) startingWith(prefix string) []string {
	first, _ := slices.BinarySearch(t.Paths, prefix)
	end, _ := slices.BinarySearch(t.Paths, prefix+"\xff")
	return t.Paths[first:end]
}

// A Component is one skill, command, agent or output style.
type Component struct {
	Kind claude.ComponentKind
	// Path is a skill's folder, or the file of any other component.
	Path string
	// Place is its path below the folder of its kind, such as review or git/commit.md.
	Place string
	// Names are those that it answers to after the plugin's name and a colon, the usual one first.
	// A folder of files that skills share has none.
	Names []string
}

// File returns the Markdown file that the client loads.
func (c *Component) File() string {
	if c.Kind == claude.Skills {
		return path.Join(c.Path, claude.SkillFile)
	}
	return c.Path
}

// A Plugin is a tree with its components found.
type Plugin struct {
	Tree
	Components []*Component

	byPath map[string]*Component
}

// Read finds a plugin's components in the files and folders that each kind is said to be in.
func Read(name string, tree Tree, places map[claude.ComponentKind][]string) *Plugin {
	p := &Plugin{Tree: tree, byPath: map[string]*Component{}}
	for _, kind := range claude.ComponentKinds {
		for _, place := range places[kind] {
			if kind == claude.Skills {
				p.addSkills(name, place)
			} else {
				p.addPages(kind, place)
			}
		}
	}
	return p
}

// addSkills adds the skill at a place, or else those in its folders.
func (p *Plugin) addSkills(plugin, place string) {
	if p.Has(path.Join(place, claude.SkillFile)) {
		p.addSkill(place, cmp.Or(strings.Trim(path.Base(place), "."), plugin))
		return
	}
	for _, folder := range p.folders(place) {
		isSkillFile := func(file string) bool { return path.Base(file) == claude.SkillFile }
		switch {
		case p.Has(path.Join(folder, claude.SkillFile)):
			p.addSkill(folder, path.Base(folder))
		case place == "." || IsDevelopment(path.Base(folder)):
		case !slices.ContainsFunc(p.Below(folder), isSkillFile):
			p.add(&Component{Kind: claude.Skills, Path: folder, Place: path.Base(folder)})
		}
	}
}

func (p *Plugin) folders(parent string) []string {
	var folders []string
	for _, file := range p.Below(parent) {
		if name, _, nested := strings.Cut(Within(parent, file), "/"); nested {
			folders = append(folders, path.Join(parent, name))
		}
	}
	return slices.Compact(folders)
}

func (p *Plugin) addSkill(folder, name string) {
	skill := &Component{Kind: claude.Skills, Path: folder, Place: name, Names: []string{name}}
	if given := p.givenName(skill.File()); given != "" {
		skill.Names = append(skill.Names, given)
	}
	p.add(skill)
}

// addPages adds the components that are one Markdown file each.
func (p *Plugin) addPages(kind claude.ComponentKind, place string) {
	folder, files := place, p.Below(place)
	if p.Has(place) {
		folder, files = path.Dir(place), []string{place}
	}
	for _, file := range files {
		if path.Ext(file) != ".md" || p.isReadme(file) {
			continue
		}
		c := &Component{Kind: kind, Path: file, Place: Within(folder, file)}
		names := []string{strings.TrimSuffix(c.Place, ".md")}
		if given := p.givenName(file); given != "" {
			names = append(names, path.Join(path.Dir(c.Place), given))
		}
		if kind == claude.Agents { // an agent goes by the name that it gives itself
			slices.Reverse(names)
		}
		for _, name := range names {
			c.Names = append(c.Names, strings.ReplaceAll(name, "/", ":"))
		}
		p.add(c)
	}
}

func (p *Plugin) isReadme(file string) bool {
	return path.Base(file) == "README.md" && len(ParsePage(string(p.Read(file))).Fields) == 0
}

func (p *Plugin) givenName(file string) string { return ParsePage(string(p.Read(file))).Get("name") }

func (p *Plugin) add(c *Component) {
	if p.byPath[c.Path] == nil {
		p.byPath[c.Path], p.Components = c, append(p.Components, c)
	}
}

// notOfRootSkill are the parts of a plugin that are no part of the skill at its top.
var notOfRootSkill = []string{
	".claude-plugin", "hooks", "skills", "run", "build-id", "source.tar.gz", "rba-meta.json", ".gitattributes",
}

// Owner returns the component that a file or folder is, or is part of. Most of a plugin has none.
func (p *Plugin) Owner(name string) *Component {
	for at := name; at != path.Dir(at); at = path.Dir(at) {
		if c := p.byPath[at]; c != nil {
			return c
		}
	}
	if slices.Contains(notOfRootSkill, topOf(name)) {
		return nil
	}
	return p.byPath["."]
}

// Within returns a path as it is named from a folder that it lies in.
func Within(folder, name string) string {
	if name == folder {
		return "."
	}
	return strings.TrimPrefix(name, folder+"/")
}

func topOf(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}
