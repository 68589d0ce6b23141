package install

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

// A component is a part of a plugin that the client also reads from a folder beside the settings.
type component struct {
	// folder is its place in a plugin and in a scope, and key names further places in plugin.json.
	folder, key string
}

var components = []component{{"skills", "skills"}, {"agents", "agents"}, {"commands", "commands"}, {"output-styles", "outputStyles"}}

const skillFile = "SKILL.md"

// pluginOnly lists the parts that work only where the client itself has installed the plugin.
var pluginOnly = []struct{ what, key, file string }{
	{"MCP servers", "mcpServers", ".mcp.json"},
	{"LSP servers", "lspServers", ".lsp.json"},
	{"monitors", "monitors", "monitors/monitors.json"},
	{"settings of its own", "settings", "settings.json"},
	{"userConfig", "userConfig", ""},
	{"channels", "channels", ""},
	{"dependencies on other plugins", "dependencies", ""},
}

// A plugin is the sorted files of a built entry, with the places in which it may declare its parts:
// its plugin.json, and its listing in a marketplace.
type plugin struct {
	name              string
	files             []catalog.File
	manifest, listing *jsondoc.Node
}

func readPlugin(entry *catalog.Entry, files []catalog.File) *plugin {
	p := &plugin{name: entry.Name, files: files}
	p.manifest = p.json(catalog.PluginFile)
	market, _ := catalog.ReadFile(entry.Catalog.FS, catalog.MarketplaceFile) // most catalogs have none
	if doc, err := jsondoc.Parse(market); err == nil {
		for _, listing := range doc.Root.Get("plugins").Items() {
			if listing.Get("name").Str() == entry.Name {
				p.listing = listing
			}
		}
	}
	return p
}

func (p *plugin) file(name string) (catalog.File, bool) {
	i, found := slices.BinarySearchFunc(p.files, name, func(f catalog.File, name string) int { return cmp.Compare(f.Path, name) })
	if !found {
		return catalog.File{}, false
	}
	return p.files[i], true
}

func (p *plugin) json(name string) *jsondoc.Node {
	file, _ := p.file(name)
	if doc, err := jsondoc.ParseLoose(file.Data); err == nil {
		return doc.Root
	}
	return nil
}

// declared returns the values that the plugin gives for a key, with lists spread out.
func (p *plugin) declared(key string) []*jsondoc.Node {
	var values []*jsondoc.Node
	for _, node := range []*jsondoc.Node{p.manifest.Get(key), p.manifest.Get("experimental").Get(key), p.listing.Get(key)} {
		if node.Is(jsondoc.String) || len(node.Members()) > 0 {
			values = append(values, node)
		}
		values = append(values, node.Items()...)
	}
	return values
}

// checkPortable refuses a plugin with parts that would stop working once it is installed flat.
func (p *plugin) checkPortable(entry *catalog.Entry, from origin) error {
	var parts []string
	for _, part := range pluginOnly {
		if _, has := p.file(part.file); has && entry.Kind == catalog.Bundle || len(p.declared(part.key)) > 0 {
			parts = append(parts, part.what)
		}
	}
	own, _ := entry.ReadFile(catalog.PluginHooksFile) // it need not have hooks
	if doc, err := jsondoc.Parse(own); err == nil && len(doc.Root.Get("modules").Items()) > 0 {
		parts = append(parts, "mods")
	}
	if p.listing.Get("hooks") != nil {
		parts = append(parts, "hooks that only its marketplace lists")
	}
	for _, c := range components {
		if slices.ContainsFunc(p.declared(c.key), func(n *jsondoc.Node) bool { return !n.Is(jsondoc.String) }) {
			parts = append(parts, c.key+" written out in its manifest")
		}
	}
	if hooks, _ := p.file(catalog.PluginHooksFile); bytes.Contains(hooks.Data, []byte("${CLAUDE_PLUGIN_DATA}")) {
		parts = append(parts, "handlers that use ${CLAUDE_PLUGIN_DATA}")
	}
	if len(parts) == 0 {
		return nil
	}
	source := entry.Catalog.Dir
	if from.source.Type == Git {
		source = strings.TrimSuffix(cmp.Or(from.source.URL, from.source.Path)+"#"+from.source.Ref, "#")
	}
	way := fmt.Sprintf("claude plugin marketplace add %q\n  claude plugin install %s@%s", source, entry.Name, entry.Catalog.Info.Name)
	if p.listing == nil {
		way = fmt.Sprintf("rba build %s        (in its catalog)\n  claude plugin marketplace add ./dist\n  claude plugin install %s", entry.Name, entry.Name)
	}
	return fmt.Errorf("%s has %s, which only Claude Code's own installer sets up. Install it with:\n  %s", entry.Name, strings.Join(parts, " and "), way)
}

// limits says what works differently once the plugin is installed flat.
func (p *plugin) limits() []string {
	var limits []string
	for _, part := range [][2]string{
		{"bin", "the programs in its bin/ are not put on Claude's PATH"},
		{"workflows", "Claude Code does not load its workflows/"},
		{"themes", "Claude Code does not load its themes/"},
	} {
		if slices.ContainsFunc(p.files, func(f catalog.File) bool { return inFolder(part[0], f.Path) }) {
			limits = append(limits, fmt.Sprintf("%s is not installed as a plugin, so %s", p.name, part[1]))
		}
	}
	for _, file := range p.files {
		if file.Path != catalog.LauncherFile && !inFolder(catalog.SourceDir, file.Path) && bytes.Contains(file.Data, []byte("CLAUDE_PLUGIN_DATA")) {
			return append(limits, fmt.Sprintf("%s is not installed as a plugin, so CLAUDE_PLUGIN_DATA, which its %s names, is not set", p.name, file.Path))
		}
	}
	return limits
}

// flatten returns the plugin's skills, agents and the like, named as they lie in a scope.
func (p *plugin) flatten(s *Scope) ([]catalog.File, error) {
	flat := map[string]catalog.File{}
	for _, c := range components {
		for _, place := range p.places(c) {
			for _, file := range p.files {
				name, ok := p.flatName(c, place, file.Path)
				if !ok {
					continue
				}
				file.Path, file.Data = name, s.resolvePluginRoot(p.name, c, file)
				if other, taken := flat[name]; taken && !bytes.Equal(other.Data, file.Data) {
					return nil, fmt.Errorf("%s has two files that would both be installed as %s", p.name, name)
				}
				flat[name] = file
			}
		}
	}
	var files []catalog.File
	for _, name := range sortedKeys(flat) {
		files = append(files, flat[name])
	}
	return files, nil
}

// places returns the files and folders of the plugin that hold a component. Those that it declares
// replace the usual folder, except that a plugin.json adds to the skills.
func (p *plugin) places(c component) []string {
	var places []string
	for _, node := range p.declared(c.key) {
		places = append(places, path.Clean(node.Str()))
	}
	if len(places) == 0 || c.key == "skills" && p.listing.Get(c.key) == nil {
		places = append(places, c.folder)
	}
	if _, isSkill := p.file(skillFile); isSkill && c.key == "skills" {
		places = append(places, ".")
	}
	return places
}

func (p *plugin) flatName(c component, place, file string) (string, bool) {
	below, ok := strings.CutPrefix(file, place+"/")
	if place == "." {
		top, _, _ := strings.Cut(file, "/")
		below, ok = file, !slices.Contains([]string{".claude-plugin", ".gitattributes", "hooks", catalog.LauncherFile, catalog.BuildIDFile}, top)
	}
	if c.key != "skills" {
		if file == place {
			below, ok = path.Base(file), true
		}
		return path.Join(c.folder, below), ok && path.Ext(file) == ".md"
	}
	if _, isSkill := p.file(path.Join(place, skillFile)); isSkill {
		return path.Join(c.folder, cmp.Or(strings.Trim(path.Base(place), "."), p.name), below), ok
	}
	return path.Join(c.folder, below), ok && strings.Contains(below, "/")
}

// resolvePluginRoot makes ${CLAUDE_PLUGIN_ROOT} in a Markdown file name the entry's folder. The
// client fills in ${CLAUDE_PROJECT_DIR} in a skill or command and in the handlers of front matter,
// but nothing in other prose, where a shared path has to be relative.
func (s *Scope) resolvePluginRoot(entry string, c component, file catalog.File) []byte {
	if path.Ext(file.Path) != ".md" {
		return file.Data
	}
	if s.Name != Project {
		return []byte(strings.ReplaceAll(string(file.Data), claude.PluginRoot, filepath.ToSlash(s.Path(s.folder(entry)))))
	}
	filled, prose := string(file.Data), ""
	if c.key != "commands" && path.Base(file.Path) != skillFile {
		end := 0
		if strings.HasPrefix(filled, "---") {
			end = max(strings.Index(filled, "\n---"), 0)
		}
		filled, prose = filled[:end], filled[end:]
	}
	return []byte(strings.ReplaceAll(filled, claude.PluginRoot, s.root(entry)) + strings.ReplaceAll(prose, claude.PluginRoot, ".claude/"+s.folder(entry)))
}
