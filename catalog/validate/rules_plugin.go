package validate

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

func manifest(fields string) ExampleFile {
	return ExampleFile{Path: catalog.PluginFile, Text: "{" + fields + "}\n"}
}

func marketplaceWith(source string) Example {
	return Example{
		{Path: catalog.MarketplaceFile, Text: `{"name": "team", "owner": {"name": "Platform team"}, "plugins": [` +
			"\n" + `  {"name": "lint", "source": "` + source + `"}` + "\n]}\n"},
		{Path: "plugins/lint/hooks/hooks.json", Text: soundPlugin[0].Text},
	}
}

var invalidManifest = &Rule{
	Name:     "invalid-manifest",
	Severity: Error,
	Summary:  "A plugin.json or marketplace.json lacks a field, or has a value of the wrong kind.",
	Reason: "Claude Code then loads nothing of the plugin or marketplace. A fault in a field that only describes a " +
		"plugin, " +
		"such as its author, is a warning.",
	Bad:  Example{manifest(`"name": "lint", "version": 1`)},
	Good: Example{manifest(`"name": "lint", "version": "1.0.0"`)},
	Check: func(p *Pass) {
		if market := p.File(MarketplaceFile); market != nil {
			p.reportLosses(market, marketplaceSchema())
			checkMarketplaceName(p, market)
		}
		if info := p.File(CatalogInfo); info != nil {
			checkMarketplaceName(p, info) // its build is a marketplace of that name
		}
		file := p.File(Manifest)
		if file == nil {
			return
		}
		reported := map[string]bool{} // a list of 24 paths that all lack ./ is one slip
		for _, fault := range manifestSchema().faults(file.Root) {
			field, _, _ := strings.Cut(strings.TrimPrefix(fault.at.Pointer(), "/"), "/")
			if reported[field] {
				continue
			}
			reported[field] = true
			if claude.OnlyDescribes(field) {
				p.Report(file.At(fault.at), fault.fact+", so Claude Code leaves it out, and older versions reject the plugin",
					fault.hint).Severity = Warning
			} else {
				p.reportLoss(file.At(fault.at), fault.fact, fault.hint)
			}
		}
		if name := file.Root.Get("name"); claude.IsReservedName(name.Str()) {
			p.Report(file.At(name),
				"the plugin loads, but claude plugin validate rejects names that start with claude- or anthropic-",
				"choose another name").Severity = Info
		}
	},
}

func checkMarketplaceName(p *Pass, file *File) {
	name := file.Root.Get("name")
	err := claude.CheckMarketplaceName(name.Str())
	if err == nil {
		return
	}
	f := p.Report(file.At(name), fmt.Sprintf("nobody can add a marketplace named %s, since %v", quote(name.Text), err),
		"choose another name")
	if errors.Is(err, claude.ErrAnthropicsName) && file.Role == MarketplaceFile {
		// The files do not show which repository they are served from.
		f.Severity, f.Hint = Warning, "choose another name, unless this is served from github.com/anthropics"
		f.Message = fmt.Sprintf("%s is reserved, so Claude Code adds this marketplace only from Anthropic", quote(name.Text))
		if file.Root.Find("/owner/name").Str() == "Anthropic" {
			f.Severity = Info
		}
	}
}

// componentKeys are the keys of plugin.json that name files or folders.
var componentKeys = []string{"hooks", "skills", "agents", "commands", "outputStyles", "mcpServers", "lspServers"}

var missingComponent = &Rule{
	Name:     "missing-component",
	Severity: Error,
	Summary:  "A plugin.json or marketplace.json names a path that is not there.",
	Reason: "The hooks or the plugin that it stands for never load. For a skill, agent or other part of a plugin, " +
		"this is a warning.",
	Bad:  marketplaceWith("./plugin/lint"),
	Good: marketplaceWith("./plugins/lint"),
	Check: func(p *Pass) {
		if file := p.File(Manifest); file != nil && p.Kind == Plugin {
			for _, key := range componentKeys {
				for _, named := range file.Root.Get(key).OneOrMany() {
					if name := path.Clean(named.Str()); strings.HasPrefix(named.Str(), "./") && !p.holds(name) {
						f := p.Report(file.At(named), fmt.Sprintf("the plugin has no %s, so these %s do not load", named.Text, key),
							"name a path inside the plugin, from the folder that holds .claude-plugin")
						if key != "hooks" {
							f.Severity = Warning
						}
					}
				}
			}
		}
		if market := p.File(MarketplaceFile); market != nil {
			for _, listing := range market.Root.Get("plugins").Items() {
				checkSource(p, market, listing)
			}
		}
	},
}

// holds reports whether a path within the subject's folder leads to a file or folder.
func (s *Subject) holds(name string) bool {
	if !fs.ValidPath(name) {
		return false
	}
	_, err := fs.Stat(s.FS, path.Join(s.Dir, name))
	return err == nil
}

func checkSource(p *Pass, market *File, listing *jsondoc.Node) {
	source := listing.Get("source")
	if !source.Is(jsondoc.String) {
		return
	}
	dir, inside := listedFolder(market, listing)
	spelledRight := strings.HasPrefix(source.Text, "./") || source.Text == "." ||
		market.Root.Find("/metadata/pluginRoot") != nil
	switch {
	case !inside || !spelledRight || slices.Contains(strings.Split(source.Text, "/"), ".."):
		p.Report(market.At(source),
			quote(source.Text)+" is not a path inside the marketplace, so the plugin cannot be installed",
			`start with ./ and use no .., or name a remote source, as in {"source": "github", "repo": "owner/name"}`)
	case !p.holds(dir):
		p.Report(market.At(source), fmt.Sprintf("the marketplace has no %s, so the plugin cannot be installed", source.Text),
			"name the plugin's folder, from the folder that holds .claude-plugin")
	}
}

var unloadedHooks = &Rule{
	Name:     "unloaded-hooks",
	Severity: Warning,
	Summary:  "Hooks are in a file from which Claude Code does not load them.",
	Reason: "A plugin's hooks come from hooks/hooks.json, from what plugin.json names and from its skills, but not " +
		"from its agents. " +
		"A project's come from its settings.",
	Bad:  Example{manifest(`"name": "lint"`), {Path: ".claude-plugin/hooks.json", Text: soundPlugin[0].Text}},
	Good: Example{manifest(`"name": "lint"`), soundPlugin[0]},
	Check: func(p *Pass) {
		var places []string
		hint := "move them to hooks/hooks.json"
		if p.Kind == Plugin && p.File(PluginHooks) == nil && len(p.EventMaps) == 0 {
			places = []string{"hooks.json", "hooks/hook.json", ".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json"}
		} else if p.Kind == Project && len(p.EventMaps) == 0 {
			places, hint = []string{"hooks.json", "hooks/hooks.json"}, `move them under "hooks" in settings.json`
		}
		for _, place := range places {
			if name := path.Join(p.Dir, place); p.has(place) && isClaudes(p.FS, name) {
				file, _ := p.ReadFile(name)
				p.Report(file.Whole(), "Claude Code does not read this file, so its hooks never run", hint)
			}
		}
		for _, events := range p.EventMaps {
			if p.Kind == Plugin && !p.Standard && strings.HasPrefix(events.File.Path, path.Join(p.Dir, "agents")+"/") {
				p.Report(events.File.At(events.Node.Key),
					"Claude Code ignores the hooks of a plugin's agents, so these never run", hint)
			}
		}
	},
}

var duplicateName = &Rule{
	Name:     "duplicate-name",
	Severity: Error,
	Summary:  "Two entries of a catalog have the same name.",
	Reason:   "Hooks and bundles share one namespace, and only one entry of a name can be installed.",
	Bad: Example{
		{Path: "plugins/lint/.claude-plugin/plugin.json", Text: `{"name": "lint"}` + "\n"},
		{Path: "plugins/lint-go/.claude-plugin/plugin.json", Text: `{"name": "lint"}` + "\n"},
	},
	Good: Example{
		{Path: "plugins/lint/.claude-plugin/plugin.json", Text: `{"name": "lint"}` + "\n"},
		{Path: "plugins/lint-go/.claude-plugin/plugin.json", Text: `{"name": "lint-go"}` + "\n"},
	},
	Check: func(p *Pass) {
		if market := p.File(MarketplaceFile); market != nil {
			seen := map[string]bool{}
			for _, listing := range market.Root.Get("plugins").Items() {
				if name := listing.Get("name"); seen[name.Str()] {
					p.Report(market.At(name), quote(name.Text)+" is listed twice, so only one of them can be installed",
						"rename or remove one")
				} else if name.Str() != "" {
					seen[name.Text] = true
				}
			}
		}
		if p.Entry == nil {
			return
		}
		if !p.Standard && p.listedByMarketplace() {
			return
		}
		for _, other := range p.Catalog.Named(p.Name) {
			if other.Dir != p.Dir {
				p.Report(p.nameSpan(),
					fmt.Sprintf("%s is also the name of %s, so neither can be installed", quote(p.Name), other.Dir), "rename one")
				break
			}
		}
	},
}

// listedByMarketplace reports whether a marketplace gives the entry its name, in place of its own manifest.
func (s *Subject) listedByMarketplace() bool {
	return len(s.Catalog.Named(s.Name)) > 1 && exists(s.FS, catalog.MarketplaceFile)
}

// nameSpan returns where an entry is named, or should be.
func (s *Subject) nameSpan() Span {
	name := catalog.PluginFile
	if s.Kind == Hook {
		name = catalog.MetaFile
	}
	file, _ := s.ReadFile(path.Join(s.Dir, name))
	return file.At(file.Root.Get("name"))
}
