package validate

import (
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// projectWith returns a project whose settings have one hook, after some other settings.
func projectWith(settings string) Example {
	hooks := `  "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [` + lintHandler + "]}]}"
	return Example{{Path: ".claude/settings.json", Text: "{\n  " + settings + ",\n" + hooks + "\n}\n"}}
}

var invalidSetting = &Rule{
	Name:     "invalid-setting",
	Severity: Error,
	Summary:  "A setting has a value of the wrong kind.",
	Reason:   "For one such value Claude Code ignores the whole settings file, with its hooks and permissions. rba knows the common settings, not all.",
	Bad:      projectWith(`"permissions": {"deny": "WebFetch"}`),
	Good:     projectWith(`"permissions": {"deny": ["WebFetch"]}`),
	Check: func(p *Pass) {
		for _, file := range p.Files {
			if file.Role == SettingsFile {
				p.reportLosses(file, settingsSchema())
			}
		}
	},
}

var hooksDisabled = &Rule{
	Name:     "hooks-disabled",
	Severity: Warning,
	Summary:  "A setting turns every hook off.",
	Reason:   "With disableAllHooks, the hooks stay in the settings and none of them runs.",
	Bad:      projectWith(`"disableAllHooks": true`),
	Good:     projectWith(`"disableAllHooks": false`),
	Check: func(p *Pass) {
		var last Span
		for _, file := range p.Files {
			if off := file.Root.Get("disableAllHooks"); file.Role == SettingsFile && off.Is(jsondoc.Bool) {
				if last = (Span{}); off.Text == "true" {
					last = file.At(off.Key)
				}
			}
		}
		if last.File != nil && len(p.Handlers) > 0 {
			p.Report(last, "this turns every hook off, guards too", "remove it, and turn single hooks off with rba disable")
		}
	},
}

var strayHooks = &Rule{
	Name:     "stray-hooks",
	Severity: Error,
	Summary:  "Hooks stand under a key that Claude Code does not read.",
	Reason: "Claude Code takes them for a guard that failed to load, and drops the whole file. " +
		"Renaming a key to park its hooks has this effect.",
	Bad:  projectWith(`"disabledHooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "make check"}]}]}`),
	Good: projectWith(`"model": "sonnet"`),
	Check: func(p *Pass) {
		report := func(file *File, member *jsondoc.Node) {
			p.reportLoss(file.At(member.Key), nameOf(member)+" holds hooks where Claude Code expects none",
				`move them to an event inside "hooks", or out of this file`)
		}
		for _, file := range p.Files {
			if file.Role != SettingsFile && file.Role != PluginHooks {
				continue
			}
			for _, member := range file.Root.Members() {
				free := file.Role == SettingsFile && isFreeSetting(member.Key.Text)
				if member.Key.Text != "hooks" && !free && !looksLikeEvent(member) && holdsStrayGuards(member, false) {
					report(file, member)
				}
			}
		}
		for _, events := range p.EventMaps {
			for _, member := range events.Node.Members() {
				if !isEvent(member) && holdsStrayGuards(member, true) {
					report(events.File, member)
				}
			}
		}
	},
}

// isFreeSetting holds for the settings whose keys are the user's own names, in which the client looks for no hooks.
func isFreeSetting(key string) bool {
	switch key {
	case "env", "mcpServers", "lspServers", "pluginConfigs", "enabledPlugins", "extraKnownMarketplaces", "skillOverrides", "modelSettings":
		return true
	}
	return false
}

// holdsStrayGuards reports whether a member holds, a few levels down, what could be meant as a
// guard. Among events, a list of groups passes for an event that the client does not know.
func holdsStrayGuards(member *jsondoc.Node, amongEvents bool) bool {
	var search func(n *jsondoc.Node, levels int, groupsCount bool) bool
	search = func(n *jsondoc.Node, levels int, groupsCount bool) bool {
		if groupsCount && isGroup(n) {
			return true
		}
		return slices.ContainsFunc(n.Children, func(child *jsondoc.Node) bool {
			named := child.Key != nil
			return named && isGuardList(child) || levels > 0 && search(child, levels-1, groupsCount && (!named || !isEvent(child)))
		})
	}
	const levels = 3
	return search(member, levels, !amongEvents || !member.Is(jsondoc.Array))
}

func isGuardList(member *jsondoc.Node) bool {
	empty := member.Is(jsondoc.Null) || member.Is(jsondoc.Array) && len(member.Children) == 0
	return claude.IsStrict(sdk.EventName(member.Key.Text)) && !empty
}

func isGroup(n *jsondoc.Node) bool {
	hooks := n.Get("hooks")
	return len(hooks.Items()) > 0 || hooks.Is(jsondoc.Object) && (n.Get("matcher") != nil || hooks.Get("type") != nil)
}
