package validate

import (
	"cmp"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

const (
	lintSetting  = `  "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [` + lintHandler + "]}]}"
	parkedEvents = `{"PreToolUse": [{"hooks": [{"type": "command", "command": "make check"}]}]}`
)

// projectWith returns a project whose settings have one hook, after some other settings.
func projectWith(settings string) Example {
	return Example{{Path: ".claude/settings.json", Text: "{\n  " + settings + ",\n" + lintSetting + "\n}\n"}}
}

var invalidSetting = &Rule{
	Name:     "invalid-setting",
	Severity: Error,
	Summary:  "A setting has a value of the wrong kind.",
	Reason: "For one such value Claude Code ignores the whole settings file, with its hooks and permissions. " +
		"rba checks the kind of each, and looks inside the common ones.",
	Bad:  projectWith(`"permissions": {"deny": "WebFetch"}`),
	Good: projectWith(`"permissions": {"deny": ["WebFetch"]}`),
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
	Bad: projectWith(`"disabledHooks": ` + parkedEvents),
	Good: Example{
		{Path: ".claude/settings.json", Text: "{\n" + lintSetting + "\n}\n"},
		{Path: "docs/disabled-hooks.json", Text: parkedEvents + "\n"},
	},
	Check: func(p *Pass) {
		report := func(file *File, stray *jsondoc.Node) {
			p.reportLoss(file.At(cmp.Or(stray.Key, stray)), nameOf(stray)+" holds hooks where Claude Code expects none",
				`move them to an event inside "hooks", or out of this file`)
		}
		for _, file := range p.Files {
			for _, member := range file.strayBesideHooks() {
				if member != file.Root && !isBareEvent(member) { // malformed-hooks and wrong-wrapper explain those
					report(file, member)
				}
			}
		}
		for _, events := range p.EventMaps {
			for _, stray := range claude.StrayInEvents(events.Node) {
				if !stray.Is(jsondoc.Array) || stray != events.Node { // malformed-hooks explains a list in the map's place
					report(events.File, stray)
				}
			}
		}
	},
}

// strayBesideHooks returns the top-level members that hold hooks, for which the client drops the file.
func (f *File) strayBesideHooks() []*jsondoc.Node {
	if f.Role == SettingsFile {
		return claude.StrayInSettings(f.Root)
	}
	if wrapped := f.Role == StandaloneHooks && f.Root.Get("hooks") != nil; wrapped || f.Role == PluginHooks {
		return claude.StrayInHooksFile(f.Root)
	}
	return nil
}
