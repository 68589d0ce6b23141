package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

var wrongWrapper = &Rule{
	Name:     "wrong-wrapper",
	Severity: Error,
	Summary:  `Events are not wrapped in "hooks" exactly once.`,
	Reason: `A plugin's hooks.json and a settings file hold their events under "hooks". Claude Code loads none that ` +
		`stand ` +
		"beside that key or one level further down.",
	Bad: Example{{Path: "hooks/hooks.json",
		Text: `{"PreToolUse": [{"matcher": "Bash", "hooks": [` + "\n  " + lintHandler + "\n]}]}\n"}},
	Good: soundPlugin,
	Check: func(p *Pass) {
		for _, file := range p.Files {
			needsWrapper := file.Role == PluginHooks || file.Role == SettingsFile || file.Role == Frontmatter
			hasWrapperByChoice := file.Role == StandaloneHooks && file.Root.Get("hooks") != nil
			if needsWrapper || hasWrapperByChoice {
				reportBareEvents(p, file)
			}
		}
		for _, events := range p.EventMaps {
			outer := events.Node.Parent
			if outer == nil || outer.Parent == nil || events.Node.Key == nil || outer.Get("source") != nil {
				continue
			}
			f := p.reportMalformed(events.File.At(events.Node.Key), len(claude.StrayInEvents(outer)) > 0,
				`the events are wrapped in "hooks" twice`, "none of them loads", `remove the inner {"hooks": ...}`)
			if len(outer.Children) == 1 {
				f.Fix = events.File.unwrap(events.Node)
			}
		}
	},
}

// isBareEvent holds for a top-level member that belongs inside "hooks".
func isBareEvent(member *jsondoc.Node) bool {
	return member.Key != nil && len(member.Children) > 0 && looksLikeEvent(member)
}

func reportBareEvents(p *Pass, file *File) {
	members := file.Root.Members()
	bare := slices.DeleteFunc(slices.Clone(members), func(m *jsondoc.Node) bool { return !isBareEvent(m) })
	unwrapped := file.Root.Get("hooks") == nil
	switch {
	case len(bare) > 0:
		loadsNothing := unwrapped && file.Role == PluginHooks
		fatal := loadsNothing || slices.ContainsFunc(file.strayBesideHooks(), isBareEvent)
		f := p.reportMalformed(file.At(bare[0].Key), fatal, nameOf(bare[0])+` is not inside "hooks"`, "its hooks never run",
			`put the events inside {"hooks": {...}}`)
		if first := slices.Index(members, bare[0]); unwrapped && slices.Equal(bare, members[first:first+len(bare)]) {
			f.Fix = file.wrap(bare[0], bare[len(bare)-1], `"hooks": {`, "}")
		}
	case unwrapped && file.Role == PluginHooks && file.Root.Is(jsondoc.Object) && file.Root.Get("modules") == nil:
		f := p.Report(file.At(file.Root), `the file has no "hooks", so it registers nothing`,
			`put the events inside {"hooks": {...}}`)
		if len(members) == 0 {
			f.Severity = Warning
		}
	}
}

var handlerWithoutGroup = &Rule{
	Name:     "handler-without-group",
	Severity: Error,
	Summary:  "A handler stands directly in an event's list.",
	Reason: `An event holds groups, and each group holds its handlers under "hooks". Under PreToolUse, this slip ` +
		`costs the whole file.`,
	Bad: Example{{Path: "hooks/hooks.json", Text: `{"hooks": {"PreToolUse": [
  {"matcher": "Bash", "type": "command", "command": "make lint"}
]}}
`}},
	Good: soundPlugin,
	Check: func(p *Pass) {
		for _, g := range p.Groups {
			if !isFlat(g.Node) {
				continue
			}
			f := p.reportMalformed(g.File.At(g.Node), claude.IsStrict(g.Event.Name), "this handler has no group around it",
				"it never runs", `write {"matcher": ..., "hooks": [{"type": ...}]}`)
			fields := g.Node.Children
			if matcher := g.Node.Get("matcher"); matcher == fields[0] {
				fields = fields[1:]
			} else if matcher == fields[len(fields)-1] {
				fields = fields[:len(fields)-1]
			} else if matcher != nil {
				continue
			}
			f.Fix = g.File.wrap(fields[0], fields[len(fields)-1], `"hooks": [{`, "}]")
		}
	},
}

func isFlat(group *jsondoc.Node) bool {
	return group.Get("hooks") == nil && (group.Get("type") != nil || group.Get("command") != nil)
}

var malformedHooks = &Rule{
	Name:     "malformed-hooks",
	Severity: Error,
	Summary:  "An event, group or handler lacks a field, or has a value of the wrong kind.",
	Reason: "Claude Code skips what is malformed. Under PreToolUse, PreSkillShellCommand or PermissionRequest " +
		"it drops the whole file: every hook of a plugin, or all of a project's settings with their permissions.",
	Bad:  pluginWith("PreToolUse", "Bash", `{"command": "make lint"}`),
	Good: soundPlugin,
	Check: func(p *Pass) {
		for _, file := range p.Files {
			if file.Role == PluginHooks {
				p.reportLosses(file, wrapperSchema())
			}
		}
		for _, events := range p.EventMaps {
			for _, fault := range eventsSchema().faults(events.Node) {
				reportFaultInEvents(p, events, fault)
			}
		}
	},
}

func reportFaultInEvents(p *Pass, events EventMap, fault fault) {
	if fault.missing == "hooks" && isFlat(fault.at) {
		return
	}
	fatal := events.File.Role == StandaloneHooks || claude.CostsFile(events.Node, fault.at)
	if fault.at == events.Node {
		fatal = events.File.Role != SettingsFile || len(claude.StrayInEvents(events.Node)) > 0
	}
	f := p.reportMalformed(events.File.At(fault.at), fatal, fault.fact, "Claude Code skips it", fault.hint)
	if fault.missing == "type" && fault.at.Get("command") != nil && fault.at.Get("Type") == nil {
		f.Hint, f.Fix = `add "type": "command"`, events.File.insertBefore(fault.at.Children[0], `"type": "command"`)
	}
}

// reportLosses reports each way in which a file departs from its schema, when any one costs the whole file.
func (p *Pass) reportLosses(file *File, s *schema) {
	for _, fault := range s.faults(file.Root) {
		p.reportLoss(file.At(fault.at), fault.fact, fault.hint)
	}
}

// reportMalformed reports a fault that costs the whole file if it is fatal, and otherwise has a lesser consequence.
func (p *Pass) reportMalformed(at Span, fatal bool, fact, lesser, hint string) *Finding {
	if fatal {
		return p.reportLoss(at, fact, hint)
	}
	return p.Report(at, fact+", so "+lesser, hint)
}

var unknownEvent = &Rule{
	Name:     "unknown-event",
	Severity: Error,
	Summary:  "A key is not the name of an event.",
	Reason: "Claude Code ignores the hooks under a name that it does not know, and names are case-sensitive. " +
		"A name that is no near miss gets only a warning, since new events arrive often.",
	Bad:  pluginWith("PreTooluse", "Bash", lintHandler),
	Good: soundPlugin,
	Check: func(p *Pass) {
		for _, events := range p.EventMaps {
			stray := claude.StrayInEvents(events.Node) // which stray-hooks reports
			for _, member := range events.Node.Members() {
				name := sdk.EventName(member.Key.Text)
				isRemark := isNote(member.Key.Text) && len(member.Children) == 0
				if name.Known() || isRemark || p.full() || slices.Contains(stray, member) || slices.Contains(stray, events.Node) {
					continue
				}
				at := events.File.At(member.Key)
				meant, near := suggest.Closest(name, claude.EventNames())
				if !near && !slices.ContainsFunc(member.OneOrMany(), isObject) {
					// Other tools keep their own scripts under "hooks" in an agent's frontmatter.
					p.Report(at, nameOf(member)+" is not an event and holds no handlers, so Claude Code ignores it",
						"leave it if it is for another tool").Severity = Info
					continue
				}
				if !near {
					message := nameOf(member) + " is not an event of Claude Code " + claude.Version + ", which never runs its hooks"
					p.ReportCause("unknown", at, message, suggest.Choices(claude.EventNames())).Severity = Warning
					continue
				}
				f := p.Report(at, nameOf(member)+" is not an event, so its hooks never run", fmt.Sprintf("write %q", meant))
				f.Fix = events.File.respell(member, string(meant))
			}
		}
	},
}

func isObject(n *jsondoc.Node) bool { return n.Is(jsondoc.Object) }

// looksLikeEvent holds for a list under the name of an event, or under a near miss of one.
func looksLikeEvent(member *jsondoc.Node) bool {
	if claude.IsEventMember(member) || !slices.ContainsFunc(member.Items(), claude.LooksLikeGroup) {
		return claude.IsEventMember(member)
	}
	_, near := suggest.Closest(sdk.EventName(member.Key.Text), claude.EventNames())
	return near
}

// sameWord reports whether two names differ at most in case and separators, so that one is surely meant as the other.
func sameWord(a, b string) bool {
	bare := strings.NewReplacer("_", "", "-", "", " ", "")
	return strings.EqualFold(bare.Replace(a), bare.Replace(b))
}
