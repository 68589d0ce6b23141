package catalog

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/layout"
)

// Declared returns the values that a plugin's manifest and its listing give for a key, with lists spread out.
func (e *Entry) Declared(key string) []*jsondoc.Node {
	return spread(e.manifest.Get(key), e.manifest.Get("experimental").Get(key), e.listing.node.Get(key))
}

func spread(nodes ...*jsondoc.Node) []*jsondoc.Node {
	var values []*jsondoc.Node
	for _, node := range nodes {
		if node.Is(jsondoc.String) || len(node.Members()) > 0 {
			values = append(values, node)
		}
		values = append(values, node.Items()...)
	}
	return values
}

// ListedAs returns a plugin's name in its marketplace, or "" if it is in none.
func (e *Entry) ListedAs() string {
	if e.listing.node == nil {
		return ""
	}
	return e.listing.Name
}

// Prefixes returns the names that may stand before the colon in the name of one of a plugin's skills.
func (e *Entry) Prefixes() []string {
	names := []string{e.Name, e.manifest.Get("name").Str(), e.ListedAs()}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// places returns the files and folders in which the client looks for each kind of component. What a
// listing names adds to the usual folder. What the manifest names replaces it, except for skills.
func (e *Entry) places() map[claude.ComponentKind][]string {
	if e.isOneSkill {
		return map[claude.ComponentKind][]string{claude.Skills: e.skills}
	}
	all := map[claude.ComponentKind][]string{}
	for _, kind := range claude.ComponentKinds {
		if kind == claude.Skills || len(spread(e.manifest.Get(kind.Key))) == 0 {
			all[kind] = []string{kind.Folder}
		}
		all[kind] = append(all[kind], paths(e.Declared(kind.Key))...)
	}
	switch {
	case e.skills != nil:
		all[claude.Skills] = e.skills
	case len(e.Declared(claude.Skills.Key)) == 0 && e.Has(claude.SkillFile):
		all[claude.Skills] = append(all[claude.Skills], ".")
	}
	return all
}

func paths(nodes []*jsondoc.Node) []string {
	var names []string
	for _, node := range nodes {
		if node.Is(jsondoc.String) {
			names = append(names, path.Clean(node.Str()))
		}
	}
	return names
}

// Layout finds a plugin's components among its files, and which of the files are used.
func (e *Entry) Layout(tree layout.Tree) (*layout.Plugin, layout.Uses) {
	var commands []string
	for _, r := range e.OwnHandlers() {
		commands = append(commands, commandLine(r.Handler), r.Handler.Prompt)
	}
	for _, key := range []string{"hooks", "mcpServers", "lspServers", "workflows", "themes", "monitors"} {
		for _, name := range paths(e.Declared(key)) {
			commands = append(commands, claude.PluginRoot+"/"+name)
		}
	}
	plugin := layout.Read(e.Name, tree, e.places())
	return plugin, plugin.Uses(commands, e.Has(BundleMetaFile) || e.hasServers())
}

// ComponentNames names a plugin's skills, commands and the like, as skills/review.
func (e *Entry) ComponentNames() []string {
	list, err := e.list(nil)
	if err != nil || e.Kind != Bundle {
		return nil
	}
	var names []string
	for _, c := range layout.Read(e.Name, list.tree(), e.places()).Components {
		if len(c.Names) > 0 {
			names = append(names, c.Kind.Folder+"/"+c.Names[0])
		}
	}
	return names
}

// hasServers reports whether the client runs more of the plugin's code than its hooks.
func (e *Entry) hasServers() bool {
	return slices.ContainsFunc([]string{"mcpServers", "lspServers", "monitors"}, func(key string) bool {
		return len(e.Declared(key)) > 0
	}) || slices.ContainsFunc([]string{".mcp.json", ".lsp.json", "monitors"}, e.Has)
}

// UsedContents is [Entry.Contents] for what goes to those who install the entry. From a plugin, that
// leaves out the tests, docs and other files that nothing in it uses.
func (e *Entry) UsedContents(skip func(path string) bool) (Contents, error) {
	if e.Kind != Bundle || e.Built {
		return e.Contents(skip)
	}
	list, err := e.list(skip)
	if err != nil {
		return Contents{}, err
	}
	_, uses := e.Layout(list.tree())
	uses.InPlace[ReadmeFile] = uses.InPlace[ReadmeFile] || e.Has(BundleMetaFile) // a bundle's manual
	return list.read(uses.Needs)
}

// TreeOf returns files as a tree.
func TreeOf(files []File) layout.Tree {
	data := map[string][]byte{}
	tree := layout.Tree{Read: func(name string) []byte { return data[name] }}
	for _, file := range files {
		data[file.Path], tree.Paths = file.Data, append(tree.Paths, file.Path)
	}
	slices.Sort(tree.Paths)
	return tree
}

// CompleteManifest adds to a plugin.json what only the plugin's marketplace or its folders said, so
// that it is the same plugin wherever it is listed next.
func (e *Entry) CompleteManifest(doc *jsondoc.Doc, tree layout.Tree) (*jsondoc.Doc, error) {
	var err error
	set := func(key string, value any) {
		if err == nil {
			doc, err = doc.Set(doc.Root, key, value)
		}
	}
	set("name", e.Name)
	places := e.places()
	for _, kind := range claude.ComponentKinds {
		wasFound := kind == claude.Skills && e.skills != nil
		if wasFound || e.listing.node.Get(kind.Key) != nil {
			set(kind.Key, spelledOut(kind, places[kind], tree))
		}
	}
	for _, key := range []string{"mcpServers", "lspServers"} {
		if value := e.listing.node.Get(key); value != nil && e.manifest.Get(key) == nil {
			set(key, json.RawMessage(e.listing.doc.Raw(value)))
		}
	}
	return doc, err
}

// spelledOut returns places as a manifest must give them: each exists, and an agent's is its file.
func spelledOut(kind claude.ComponentKind, places []string, tree layout.Tree) []string {
	spelled := []string{}
	for _, place := range places {
		names := []string{place}
		if kind == claude.Agents && !tree.Has(place) {
			names = tree.Below(place)
		}
		for _, name := range names {
			if tree.Exists(name) && (kind != claude.Agents || path.Ext(name) == ".md") {
				spelled = append(spelled, "./"+strings.TrimSuffix(name, "."))
			}
		}
	}
	return spelled
}
