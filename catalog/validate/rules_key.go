package validate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
)

var unknownKey = &Rule{
	Name:     "unknown-key",
	Severity: Error,
	Summary:  "A key is misspelled, misplaced or invented.",
	Reason: `Claude Code ignores keys that it does not know, so "matchers" leaves a hook running on every tool and ` +
		`"enabled": false ` +
		`turns nothing off. A key that is no near miss gets only a warning. Notes such as "description", and keys that ` +
		`start with x- or _, are fine.`,
	Bad:  Example{{Path: "hooks/hooks.json", Text: strings.Replace(soundPlugin[0].Text, `"matcher"`, `"matchers"`, 1)}},
	Good: soundPlugin,
	Check: func(p *Pass) {
		for _, g := range p.Groups {
			if !isFlat(g.Node) {
				checkGroupKeys(p, g)
			}
		}
		for _, h := range p.Handlers {
			checkHandlerKeys(p, h)
		}
		for _, file := range p.Files {
			checkTopKeys(p, file)
		}
	},
}

func definition(name string) *jsondoc.Node { return eventsSchema().node.Parent.Get(name) }

func checkGroupKeys(p *Pass, g *Group) {
	known := keysOf(definition("group"))
	for _, member := range unknownMembers(g.Node, known) {
		key, consequence := member.Key.Text, "Claude Code ignores it"
		selects := isSelector(key) || strings.HasPrefix(strings.ToLower(key), "match")
		if selects && g.Node.Get("matcher") == nil {
			consequence = "the group has no matcher and its hooks run every time"
		}
		f := p.reportKey(g.File, member, known, "a group", consequence)
		if slices.Contains(keysOf(definition("handler"), definition("command")), key) {
			f.Hint = `move it into the handler, inside "hooks"`
		} else if selects && f.Severity != Error {
			f.Hint = `name tools in "matcher", and narrow a handler with "if", as in "Edit(*.go)"`
		}
	}
}

func checkHandlerKeys(p *Pass, h *WrittenHandler) {
	types := []claude.HandlerType{claude.Command, claude.HTTP, claude.MCPTool, claude.Prompt, claude.Agent}
	kind := "a " + string(h.Type) + " handler"
	if h.Type == claude.Agent || h.Type == claude.HTTP || h.Type == claude.MCPTool {
		kind = "an " + string(h.Type) + " handler"
	}
	if slices.Contains(types, h.Type) {
		types = []claude.HandlerType{h.Type}
	} else {
		kind = "a handler"
	}
	known := keysOf(definition("handler"))
	for _, t := range types {
		known = append(known, keysOf(definition(string(t)))...)
	}
	for _, member := range unknownMembers(h.Node, known) {
		switch f := p.reportKey(h.File, member, known, kind, "Claude Code ignores it"); {
		case member.Key.Text == "matcher":
			f.Hint = `move it to the group, beside "hooks"`
			if h.Matcher == "" {
				f.Severity = Error
			}
		case isSelector(member.Key.Text):
			f.Hint = `narrow the handler with "if", as in "Edit(*.go)", or test the event in its code`
		}
	}
}

func checkTopKeys(p *Pass, file *File) {
	var known []string
	switch file.Role {
	case SettingsFile, PluginHooks:
		known = []string{"hooks", "disableAllHooks", catalog.WaiversKey}
	case Manifest:
		known = keysOf(manifestSchema().node)
	case HookMeta, BundleMeta, CatalogInfo, OptionsFile:
		stray := strayOptions(file) // which invalid-option reports
		for _, member := range unknownMembers(file.Root, keysOf(ownSchema(file).node)) {
			if !slices.Contains(stray, member) {
				p.reportKey(file, member, keysOf(ownSchema(file).node), "this file", "rba ignores it")
			}
		}
		return
	}
	// The client's own files have many more keys than rba knows, so only a near miss is a mistake.
	for _, member := range unknownMembers(file.Root, known) {
		if meant, near := suggest.Closest(member.Key.Text, known); near && file.Root.Get(meant) == nil {
			p.reportKey(file, member, known, "this file", "Claude Code ignores it")
		}
	}
}

func (p *Pass) reportKey(file *File, member *jsondoc.Node, known []string, owner, consequence string) *Finding {
	key := member.Key.Text
	f := p.Report(file.At(member.Key), fmt.Sprintf("%s is not a key of %s, so %s", quote(key), owner, consequence), "")
	if meant, near := suggest.Closest(key, known); near && member.Parent.Get(meant) == nil {
		f.Hint, f.Fix = fmt.Sprintf("write %q", meant), file.respell(member, meant)
		return f
	}
	f.Severity, f.Hint = Warning, "remove it, or "+suggest.Choices(known)
	if key == "enabled" || key == "disabled" || key == "active" {
		f.Hint = "remove it; a hook is off only when its handler is gone"
		if isOn := member.Text == strconv.FormatBool(key != "disabled"); isOn {
			f.Severity = Info // it says what holds anyway
		}
	} else if !isSelector(key) {
		f.cause = "invented keys"
	}
	return f
}

func unknownMembers(object *jsondoc.Node, known []string) []*jsondoc.Node {
	var unknown []*jsondoc.Node
	for _, member := range object.Members() {
		if key := member.Key.Text; !slices.Contains(known, key) && !isNote(key) && len(unknown) < mostFindings {
			unknown = append(unknown, member)
		}
	}
	return unknown
}

// isNote holds for keys that plainly are for people or for other tools.
func isNote(key string) bool {
	switch key {
	case "commandWindows", "additionalContextLimit": // Codex reads the same file
		return true
	case "id", "name", "title", "description", "comment", "note", "notes", "version", "author", "license":
		return true
	}
	return strings.HasPrefix(key, "x-") || strings.IndexAny(key, "$_/#") == 0
}

// isSelector holds for keys that look as if they chose when a hook runs.
func isSelector(key string) bool {
	return hasPhrase(key, "tool", "pattern", "path", "glob", "filter", "condition", "when", "files")
}
