package install

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/lazy"
)

// flatHandlers returns handlers that select the calls which the plugin's did, and give their scripts
// what the client gives only to a plugin's.
func (p *plugin) flatHandlers() []claude.Registration {
	var handlers []claude.Registration
	needsData := p.needsDataFolder()
	for _, r := range p.folder.Handlers {
		prefix := p.prefixExpectedBy(r.Handler)
		r = p.names.rewriteHandler(r)
		if l, _ := catalog.ParseLaunch(r.Handler); runsInShell(r.Handler) && (needsData || prefix != "") {
			if prefix != "" {
				l.Script.Command = p.withScopedNames(l.Script.Command, prefix)
			}
			if needsData {
				l.Script.Command = withDataFolder(l.Script.Command, p.entry.Name)
			}
			r.Handler = l.Handler(false)
		}
		handlers = append(handlers, r)
	}
	return handlers
}

func runsInShell(h claude.Handler) bool {
	l, launched := catalog.ParseLaunch(h)
	return launched && h.Args == nil && !l.Compiled()
}

const pluginData = "${CLAUDE_PLUGIN_DATA}"

// dataFolder is where the client would keep a plugin's data if rba were its marketplace, as a shell spells it.
func dataFolder(entry string) string {
	return path.Join("${CLAUDE_CONFIG_DIR:-$HOME/.claude}/plugins/data", entry+"-rba")
}

func (p *plugin) needsDataFolder() bool {
	return slices.ContainsFunc(p.folder.Files, func(file catalog.File) bool {
		runs := p.uses.InPlace[file.Path] && path.Ext(file.Path) != ".md" && p.isAuthorsText(file)
		return runs && p.entry.Kind == catalog.Bundle && bytes.Contains(file.Data, []byte("CLAUDE_PLUGIN_DATA"))
	})
}

func lacksDataFolder(r claude.Registration) bool {
	return r.Handler.Args != nil || r.Handler.Shell == "powershell"
}

// withDataFolder sets CLAUDE_PLUGIN_DATA for a command. The client refuses settings that name the
// variable in its own spelling, so the command gets one that only a shell knows.
func withDataFolder(command, entry string) string {
	const create = `[ -d "$CLAUDE_PLUGIN_DATA" ] || mkdir -p "$CLAUDE_PLUGIN_DATA"`
	command = strings.ReplaceAll(command, pluginData, "${CLAUDE_PLUGIN_DATA:?}")
	return fmt.Sprintf(`export CLAUDE_PLUGIN_DATA="%s"; %s; %s`, dataFolder(entry), create, command)
}

var noNameFollows = lazy.Regexp(`^(?:["'` + "`" + `]|\.[*+]|\*|/[^/])`)

// testedPrefix returns the plugin's name if a script has it as a prefix with no name after it, as in
// startsWith("kit:") or case kit:*. No flat name can pass such a test.
func (p *plugin) testedPrefix(file string) string {
	script := string(p.Read(file))
	if len(p.Components) == 0 || !layout.IsScript(file, p.Read(file)) {
		return ""
	}
	for _, prefix := range p.entry.Prefixes() {
		for _, at := range prefixesIn(script, prefix) {
			rest := script[at+len(prefix)+1:]
			isProse := strings.HasSuffix(script[:at], "/") && strings.HasPrefix(rest, "*") // the /kit:* commands
			if noNameFollows().MatchString(rest[:min(len(rest), 2)]) && !isProse {
				return prefix
			}
		}
	}
	return ""
}

// prefixExpectedBy returns the prefix that a handler's script tests for, if any.
func (p *plugin) prefixExpectedBy(h claude.Handler) string {
	for _, file := range sortedKeys(p.uses.ByHooks) {
		if prefix := p.testedPrefix(file); prefix != "" && startsScript(h, file) {
			return prefix
		}
	}
	return ""
}

func startsScript(h claude.Handler, file string) bool {
	return runsInShell(h) && strings.Contains(h.Command, "/"+file)
}

// getsScopedNames holds for a script that stays as it is, and reads events with the names that it expects.
func (p *plugin) getsScopedNames(file string) bool {
	isStarted := func(r claude.Registration) bool { return startsScript(r.Handler, file) }
	return p.uses.ByHooks[file] && slices.ContainsFunc(p.folder.Handlers, isStarted) && p.testedPrefix(file) != ""
}

var plainName = lazy.Regexp(`^[\w:.-]+$`)

// withScopedNames puts the prefix back on the plugin's names in the event that a command reads.
func (p *plugin) withScopedNames(command, prefix string) string {
	var edits []string
	for _, c := range p.Components {
		flat, fields := p.destinations[c].name, "skill|command_name"
		if c.Kind == claude.Agents {
			fields = "subagent_type|agent_type"
		}
		if c.Kind != claude.OutputStyles && plainName().MatchString(flat) && plainName().MatchString(c.Names[0]) {
			edits = append(edits, fmt.Sprintf(`s/"(%s)": ?"%s"/"\1":"%s:%s"/`, fields, flat, prefix, c.Names[0]))
		}
	}
	return fmt.Sprintf("sed -E '%s' | {\n%s\n}", strings.Join(edits, ";"), command)
}
