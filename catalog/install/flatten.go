package install

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/places"
)

// flatText returns a file of a component as it has to read once the component has left the plugin.
func (p *plugin) flatText(c *layout.Component, file, text string) string {
	text = p.repointPaths(c, file, text)
	switch {
	case file == c.File():
		return p.flatPage(c, text)
	case path.Ext(file) == ".md":
		return p.withKnownRoots(text, p.rootInProse())
	}
	return text
}

// flatPage does for the file that the client loads what the client does only in a plugin.
func (p *plugin) flatPage(c *layout.Component, text string) string {
	page := layout.ParsePage(text)
	original := page.String()
	root, name := p.rootInProse(), p.destinations[c].name
	switch c.Kind {
	case claude.Agents:
		page = p.flatAgent(page, name)
	case claude.Skills, claude.Commands:
		root = p.rootInPages()
		if c.Kind == claude.Skills && name != c.Place && page.Get("name") != "" {
			page.Set("name", name)
		}
		for i, field := range page.Fields {
			if field.Key == "hooks" && strings.Contains(field.Text, "CLAUDE_PLUGIN_ROOT") {
				page.Fields[i].Text = flatHooks(field.Text, root)
			}
		}
	}
	if changed := page.String(); changed != original {
		text = changed
	}
	text = strings.NewReplacer(claude.PluginRoot, root, pluginData, dataFolder(p.entry.Name)).Replace(text)
	return p.withKnownRoots(text, root)
}

// flatAgent gives an agent what the client demands outside a plugin, and takes away the powers that it has only there.
func (p *plugin) flatAgent(page layout.Page, name string) layout.Page {
	page.Fields = slices.DeleteFunc(page.Fields, func(field layout.Field) bool {
		return slices.Contains(claude.IgnoredInPluginAgents, field.Key) && !p.isForRBA()
	})
	for i, field := range page.Fields {
		page.Fields[i] = field.Mended()
	}
	if page.Get("description") == "" {
		page.Set("description", cmp.Or(page.Get("when-to-use"), "An agent of "+p.entry.Name+"."))
	}
	if page.Get("name") != name {
		page.Set("name", name)
	}
	return page
}

// flatHooks makes the commands in a skill's front matter run as they would in a plugin.
func flatHooks(field, root string) string {
	var doc yaml.Node
	if yaml.Unmarshal([]byte(field), &doc) != nil {
		return field
	}
	var visit func(node *yaml.Node)
	visit = func(node *yaml.Node) {
		values := map[string]*yaml.Node{}
		for i, child := range node.Content {
			if visit(child); node.Kind == yaml.MappingNode && i%2 == 1 {
				values[node.Content[i-1].Value] = child
			}
		}
		usesPowerShell := values["shell"] != nil && values["shell"].Value == "powershell"
		if command := values["command"]; command != nil && values["args"] == nil && !usesPowerShell {
			command.Value = build.CommandAt(command.Value, root)
		}
	}
	visit(&doc)
	text, _ := yaml.Marshal(&doc) // it has just been parsed
	return string(text)
}

// rootInPages spells the entry's folder for a skill or a command, where the client fills in ${CLAUDE_PROJECT_DIR}.
func (p *plugin) rootInPages() string {
	if p.scope.Name == Project {
		return p.scope.root(p.entry.Name)
	}
	return p.rootInProse()
}

// rootInProse spells the entry's folder where the client fills in nothing.
func (p *plugin) rootInProse() string { return p.scope.inProse(p.scope.folder(p.entry.Name)) }

// inProse spells a file of the scope for the model. One that is shared has to be relative.
func (s *Scope) inProse(file string) string {
	if s.Name == Project {
		return places.Dir + "/" + file
	}
	return filepath.ToSlash(s.Path(file))
}

var rootedPath = lazy.Regexp(`\$(?:CLAUDE_PLUGIN_ROOT|\{CLAUDE_PLUGIN_ROOT(?::?-[^{}]*)?\})` +
	`("?/([\w.-]+(?:/[\w.-]*\w)*))`)

// withKnownRoots fills in the plugin's root where a file of the plugin follows. The client would not
// fill these in, and any other is likely to be an example, in a page about writing plugins.
func (p *plugin) withKnownRoots(text, root string) string {
	return rootedPath().ReplaceAllStringFunc(text, func(match string) string {
		if parts := rootedPath().FindStringSubmatch(match); p.Exists(strings.TrimSuffix(parts[2], ".")) {
			return root + parts[1]
		}
		return match
	})
}

// repointPaths makes the relative paths in a component's file lead where they led in the plugin.
func (p *plugin) repointPaths(c *layout.Component, file, text string) string {
	var out strings.Builder
	done := 0
	// A page that speaks of the plugin's root tells the model itself where its paths start.
	guessesRoot := path.Ext(file) == ".md" && !strings.Contains(text, "PLUGIN_ROOT")
	for _, m := range layout.Mentions(text) {
		replacement, found := p.repoint(c, file, m)
		if !found && guessesRoot {
			replacement = p.repointFromRoot(c, m)
		}
		if replacement != "" {
			out.WriteString(text[done:m.Start] + replacement)
			done = m.Start + len(m.Path)
		}
	}
	return out.String() + text[done:]
}

// repoint returns what a path must become, or "" if it can stay, and whether it led anywhere.
func (p *plugin) repoint(c *layout.Component, file string, m layout.Mention) (replacement string, found bool) {
	isPage := path.Ext(file) == ".md"
	isRelative := m.Anchor != layout.Elsewhere && m.Anchor != layout.PluginRoot
	isWord := !strings.Contains(m.Path, "/") && m.Anchor == layout.Bare
	if !isRelative || isWord || (!isPage && !m.Climbs()) {
		return "", false
	}
	// A page below a skill's top may name files from either folder.
	starts := [][2]string{{path.Dir(file), path.Dir(p.flatPath(file))}}
	if isPage && c.Kind == claude.Skills {
		starts = append(starts, [2]string{c.Path, p.destinations[c].path})
	}
	for _, start := range starts {
		target := path.Join(start[0], m.Path)
		if !p.leadsTo(target, m) {
			continue
		}
		to := p.placeOf(target, isPage)
		if to == "" || path.Join(start[1], m.Path) == to {
			return "", true
		}
		return relativePath(start[1], to) + m.Path[len(strings.TrimSuffix(m.Path, "/")):], true
	}
	return "", false
}

// leadsTo reports whether a path names something of the plugin's. One that climbs out of its folder
// may name a folder, or a module without its extension.
func (p *plugin) leadsTo(target string, m layout.Mention) bool {
	return p.Has(target) || (m.Climbs() && (p.isInstalled(target) || p.isModule(target)))
}

func (p *plugin) isModule(name string) bool {
	return slices.ContainsFunc([]string{".js", ".cjs", ".mjs", ".ts", ".json", ".rb"}, func(extension string) bool {
		return p.uses.Needs(name + extension)
	})
}

func relativePath(from, to string) string {
	relative, _ := filepath.Rel(from, to) // both are below the scope's folder
	return filepath.ToSlash(relative)
}

// isInstalled holds for a folder, other than the top, of which anything is in the scope.
func (p *plugin) isInstalled(name string) bool {
	return name != "." && slices.ContainsFunc(p.Below(name), p.uses.Needs)
}

// materialFolders hold what is written for a model. A path that starts with any other may well be the user's.
var materialFolders = []string{"agents", "commands", "prompts", "reference", "references", "shared", "skills"}

// repointFromRoot is for a page that names a file from the top of the plugin, as references/style.md.
// The model finds that by looking around a plugin, but would not look in the entry's folder.
func (p *plugin) repointFromRoot(c *layout.Component, m layout.Mention) string {
	top, rest, _ := strings.Cut(m.Path, "/")
	if rest == "" || top == "" || top[0] == '.' || !p.Has(m.Path) {
		return ""
	}
	to := p.placeOf(m.Path, true)
	hasOwnName := layout.IsScript(rest, nil) && strings.ContainsAny(rest, "-_")
	isDistinct := slices.Contains(materialFolders, top) || hasOwnName
	switch {
	case to == "":
	case m.Anchor == layout.SkillFolder && c.Kind == claude.Skills:
		return relativePath(p.destinations[c].path, to)
	case m.Anchor == layout.Bare && isDistinct:
		return p.scope.inProse(to)
	}
	return ""
}

// placeOf returns where in the scope to find a file or folder of the plugin, or "" if it stays out.
// Pages send the model to the copy in the entry's folder for a script that has to run there.
func (p *plugin) placeOf(name string, forPage bool) string {
	c := p.Owner(name)
	runsInPlace := forPage && p.uses.Rooted[c] && layout.IsScript(name, p.Read(name))
	isFolder := !p.Has(name) // or a module without its extension, which lies where a folder of that name would
	switch {
	case c != nil && !runsInPlace && (isFolder || p.uses.InComponents[name]):
		return p.flatPath(name)
	case !strings.Contains(name, "/") && isComponent(name+"/"): // skills/ and the like have the same place in a scope
		return name
	case isFolder || p.uses.InPlace[name]:
		return path.Join(p.scope.folder(p.entry.Name), name)
	}
	return ""
}
