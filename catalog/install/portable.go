package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/lazy"
)

// pluginOnly lists the parts that work only where the client itself has installed the plugin.
var pluginOnly = []struct{ what, key, file string }{
	{"MCP servers", "mcpServers", ".mcp.json"},
	{"LSP servers", "lspServers", ".lsp.json"},
	{"monitors", "monitors", "monitors/monitors.json"},
	{"settings of its own", "settings", ""},
	{"userConfig", "userConfig", ""},
	{"channels", "channels", ""},
	{"dependencies on other plugins", "dependencies", ""},
}

// pluginSettings are the keys of a plugin's settings.json that the client heeds.
var pluginSettings = []string{"agent", "subagentStatusLine"}

// checkPortable refuses a plugin with parts that would stop working once it is installed flat.
func (p *plugin) checkPortable(from origin) error {
	if parts := p.pluginOnlyParts(); len(parts) > 0 {
		return fmt.Errorf("%s has %s, which only Claude Code's own installer sets up. Install it with:\n%s",
			p.entry.Name, strings.Join(parts, " and "), from.clientCommands(p.entry.Name, p.entry.ListedAs()))
	}
	if len(p.Components)+len(p.folder.Handlers) == 0 && !p.isForRBA() {
		return fmt.Errorf("%s has no hooks, skills, commands, agents or output styles, so there is nothing to install",
			p.entry.Name)
	}
	return nil
}

func (p *plugin) pluginOnlyParts() []string {
	var parts []string
	add := func(has bool, part string) {
		if has {
			parts = append(parts, part)
		}
	}
	for _, part := range pluginOnly {
		add(p.fills(part.file) || len(p.entry.Declared(part.key)) > 0, part.what)
	}
	for _, key := range pluginSettings {
		add(p.entry.Kind == catalog.Bundle && jsonOf(p.Read("settings.json")).Get(key) != nil, "the setting "+key)
	}
	hooks, _ := p.entry.ReadFile(catalog.PluginHooksFile) // it need not have any
	add(len(jsonOf(hooks).Get("modules").Items()) > 0, "mods")
	for _, kind := range claude.ComponentKinds {
		isInline := func(n *jsondoc.Node) bool { return !n.Is(jsondoc.String) }
		add(slices.ContainsFunc(p.entry.Declared(kind.Key), isInline), kind.Key+" written out in its manifest")
	}
	add(slices.ContainsFunc(p.folder.Handlers, func(r claude.Registration) bool {
		return !runsInShell(r.Handler) && strings.Contains(r.Handler.Command+strings.Join(r.Handler.Args, " "), pluginData)
	}), "handlers that use "+pluginData+" without a shell")
	if file, dependency := p.missingPackage(p.uses.ByHooks); file != "" {
		add(true, fmt.Sprintf("npm packages (%s imports %s)", file, dependency))
	}
	return parts
}

// fills reports whether a bundle has a JSON file with anything in it. Some ship an empty list of servers.
func (p *plugin) fills(file string) bool {
	if p.entry.Kind != catalog.Bundle || !p.Has(file) {
		return false
	}
	root := jsonOf(p.Read(file))
	return root == nil || len(root.Items()) > 0 || len(cmp.Or(root.Get("mcpServers"), root).Members()) > 0
}

// jsonOf returns nil for what is not JSON.
func jsonOf(data []byte) *jsondoc.Node {
	doc, err := jsondoc.ParseLoose(data)
	if err != nil {
		return nil
	}
	return doc.Root
}

var (
	// npmLockfiles make the client install a plugin's dependencies.
	npmLockfiles    = []string{"bun.lock", "bun.lockb", "npm-shrinkwrap.json", "package-lock.json"}
	importedPackage = lazy.Regexp(`(?:\brequire\(|\bimport\(|\bfrom\s*|\bimport\s+)["']((?:@[\w.-]+/)?[\w.-]+)[/"']`)
)

// missingPackage finds, among files, a script that imports a package which the client would have installed.
func (p *plugin) missingPackage(files map[string]bool) (file, dependency string) {
	if p.entry.Kind != catalog.Bundle || p.Exists("node_modules") || !slices.ContainsFunc(npmLockfiles, p.entry.Has) {
		return "", ""
	}
	manifest, _ := p.entry.ReadFile("package.json") // with none, nothing is installed
	dependencies := jsonOf(manifest).Get("dependencies")
	for _, file := range slices.DeleteFunc(sortedKeys(files), func(file string) bool { return !isJavaScript(file) }) {
		for _, match := range importedPackage().FindAllSubmatch(p.Read(file), -1) {
			if dependencies.Get(string(match[1])) != nil {
				return file, string(match[1])
			}
		}
	}
	return "", ""
}

// clientCommands returns the lines with which Claude Code itself installs an entry of this source.
func (o origin) clientCommands(name, listedAs string) string {
	if listedAs == "" {
		return fmt.Sprintf("  rba build %s        (in its catalog)\n"+
			"  claude plugin marketplace add ./dist\n  claude plugin install %[1]s", name)
	}
	source := o.catalog.Dir
	if o.source.Type == Git {
		source = strings.TrimSuffix(cmp.Or(o.source.URL, o.source.Path)+"#"+o.source.Ref, "#")
	}
	return fmt.Sprintf("  claude plugin marketplace add %s\n  claude plugin install %s",
		shellWord(source), shellWord(listedAs+"@"+o.catalog.Info.Name))
}

// shellWord quotes a marketplace's text for a command that someone may paste.
func shellWord(text string) string {
	quoted, err := syntax.Quote(text, syntax.LangBash)
	if err != nil {
		return "''"
	}
	return quoted
}

// warnings says what the entry lacks once it is installed.
func (p *plugin) warnings(from origin) []string {
	warnings := p.limits()
	for _, warning := range p.folder.Warnings {
		warnings = append(warnings, from.shorten(warning))
	}
	if unnamed := p.unnamedFolders(); len(unnamed) > 0 && len(p.folder.Handlers) > 0 {
		warnings = append(warnings, fmt.Sprintf("%s comes without its %s, which none of its hooks or skills names",
			p.entry.Name, strings.Join(unnamed, " and ")))
	}
	return warnings
}

// unnamedFolders returns those that were left out whole, though they are not tests, docs or the like.
func (p *plugin) unnamedFolders() []string {
	var folders []string
	for _, file := range p.folder.Unused {
		if top, _, nested := strings.Cut(file, "/"); nested && !layout.IsDevelopment(file) && !p.Exists(top) {
			folders = append(folders, top+"/")
		}
	}
	return sortedSet(folders)
}

// limits says what works differently once the plugin is installed flat.
func (p *plugin) limits() []string {
	var limits []string
	warn := func(format string, args ...any) {
		limits = append(limits, p.entry.Name+" is not installed as a plugin, so "+fmt.Sprintf(format, args...))
	}
	for _, part := range []struct{ folder, loss string }{
		{"bin", "the programs in its bin/ are not put on Claude's PATH"},
		{"workflows", "Claude Code does not load its workflows/"},
		{"themes", "Claude Code does not load its themes/"},
	} {
		if p.Exists(part.folder) && p.Owner(part.folder) == nil {
			warn("%s", part.loss)
		}
	}
	if p.needsDataFolder() && slices.ContainsFunc(p.folder.Handlers, lacksDataFolder) {
		warn("its handlers that run without a shell do not get CLAUDE_PLUGIN_DATA")
	}
	if file, dependency := p.missingPackage(p.uses.InComponents); file != "" {
		warn("nothing installs the npm package %s, which its %s imports", dependency, file)
	}
	for _, file := range sortedKeys(p.uses.ByHooks) {
		if prefix := p.testedPrefix(file); prefix != "" && !p.getsScopedNames(file) {
			warn("its skills and agents have no prefix %q, which its %s looks for", prefix+":", file)
		}
	}
	return limits
}
