package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

var invalidMatcher = &Rule{
	Name:     "invalid-matcher",
	Severity: Error,
	Item:     NarrowMatchers,
	Summary:  "A matcher is not a valid JavaScript regular expression.",
	Reason: "A matcher with any character besides letters, digits, spaces and _ - , | is a regular expression. " +
		"When it does not compile, the file still loads and the hook never runs.",
	Bad:   pluginWith("PreToolUse", "(Edit|Write", lintHandler),
	Good:  pluginWith("PreToolUse", "Edit|Write", lintHandler),
	Check: reportMatchers,
}

var miscasedMatcher = &Rule{
	Name:     "miscased-matcher",
	Severity: Error,
	Item:     NarrowMatchers,
	Summary:  "A matcher has a name in the wrong case.",
	Reason:   "Names are case-sensitive, so a hook that matches bash never runs, and nothing says so.",
	Bad:      pluginWith("PreToolUse", "bash", lintHandler),
	Good:     soundPlugin,
	Check:    reportMatchers,
}

var unknownMatcher = &Rule{
	Name:     "unknown-matcher",
	Severity: Error,
	Item:     NarrowMatchers,
	Summary:  "A matcher names a tool or value that does not exist.",
	Reason: "Each event tests its matcher against one field, such as the tool's name or how a session " +
		"started, and a name must be exact. " +
		"One that is no near miss gets only a warning, since new tools arrive often.",
	Bad:   pluginWith("SessionStart", "start", lintHandler),
	Good:  pluginWith("SessionStart", "startup", lintHandler),
	Check: reportMatchers,
}

var permissionRuleMatcher = &Rule{
	Name:     "permission-rule-matcher",
	Severity: Error,
	Item:     NarrowMatchers,
	Summary:  "A matcher is written like a permission rule.",
	Reason: `A matcher sees only the tool's name, so Bash(git *) matches nothing. That syntax belongs in ` +
		`the handler's "if".`,
	Bad:   pluginWith("PreToolUse", "Bash(git commit *)", lintHandler),
	Good:  pluginWith("PreToolUse", "Bash", `{"type": "command", "command": "make lint", "if": "Bash(git commit *)"}`),
	Check: reportMatchers,
}

var incompleteMCPMatcher = &Rule{
	Name:     "incomplete-mcp-matcher",
	Severity: Error,
	Item:     NarrowMatchers,
	Summary:  "A matcher names an MCP server and no tool.",
	Reason:   "MCP tools are named mcp__server__tool, and a plain name must equal the whole of that.",
	Bad:      pluginWith("PreToolUse", "mcp__db", lintHandler),
	Good:     pluginWith("PreToolUse", "mcp__db__.*", lintHandler),
	Check:    reportMatchers,
}

var emptyAlternative = &Rule{
	Name:     "empty-alternative",
	Severity: Warning,
	Item:     NarrowMatchers,
	Summary:  "A matcher has an empty alternative, as in Edit.* || Write.",
	Reason: "In a regular expression, || or a | at either end matches the empty text, which every name holds. " +
		"A plain list of names, such as Edit || Write, is no regular expression and selects just those.",
	Bad:   pluginWith("PreToolUse", "Edit||mcp__.*", lintHandler),
	Good:  pluginWith("PreToolUse", "Edit|mcp__.*", lintHandler),
	Check: reportMatchers,
}

var pluginWithServer = ExampleFile{Path: ".claude-plugin/plugin.json", Text: `{"name": "data", "mcpServers": {
  "db": {"command": "db-server"}
}}
`}

var unscopedMCPMatcher = &Rule{
	Name:     "unscoped-mcp-matcher",
	Severity: Warning,
	Item:     NarrowMatchers,
	Summary:  "A plugin's matcher names its own MCP server without the plugin's prefix.",
	Reason:   "The tools of a server that a plugin brings are named mcp__plugin_PLUGIN_SERVER__tool.",
	Bad:      pluginWith("PreToolUse", "mcp__db__.*", lintHandler, pluginWithServer),
	Good:     pluginWith("PreToolUse", "mcp__plugin_data_db__.*", lintHandler, pluginWithServer),
	Check: func(p *Pass) {
		for _, g := range p.Groups {
			if p.Kind != Plugin || !strings.Contains(g.Matcher, claude.MCPPrefix) || strings.Contains(g.Matcher, "plugin_") {
				continue
			}
			for _, server := range ownServers(p) {
				if name := server.Key.Text; strings.Contains(g.Matcher, claude.MCPPrefix+name+"__") {
					p.Report(g.matcherSpan(),
						fmt.Sprintf("this misses the tools of the plugin's own server %s, whose names have a prefix", quote(name)),
						fmt.Sprintf("write mcp__plugin_%s_%s__ in place of mcp__%[2]s__", p.Name, name))
				}
			}
		}
	},
}

func ownServers(p *Pass) []*jsondoc.Node {
	var servers []*jsondoc.Node
	if manifest := p.File(Manifest); manifest != nil {
		servers = manifest.Root.Get("mcpServers").Members()
	}
	if root := p.peek(path.Join(p.Dir, ".mcp.json")); root.Get("mcpServers") != nil {
		servers = append(servers, root.Get("mcpServers").Members()...)
	} else {
		servers = append(servers, root.Members()...)
	}
	return servers
}

var ignoredMatcher = &Rule{
	Name:     "ignored-matcher",
	Severity: Warning,
	Item:     NarrowMatchers,
	Summary:  "A matcher is set on an event that takes none.",
	Reason:   "Stop, UserPromptSubmit and a few other events ignore matchers, so the hook runs every time.",
	Bad:      bashWith("UserPromptSubmit", "deploy", "cat DEPLOYING.md"),
	Good:     bashWith("UserPromptSubmit", "", "if jq -r .prompt | grep -q deploy", "then cat DEPLOYING.md", "fi"),
	Check: func(p *Pass) {
		for _, g := range p.Groups {
			if g.Event.Name.Known() && g.Event.MatchField == "" && !isCatchAll(g.Matcher) {
				p.Report(g.matcherSpan(),
					fmt.Sprintf("%s ignores matchers, so this hook runs every time, not only for %s", g.Event.Name, quote(g.Matcher)),
					"remove the matcher, and test the event in the hook's code")
			}
		}
	},
}

var catchAllMatcher = &Rule{
	Name:     "catch-all-matcher",
	Severity: Warning,
	Item:     NarrowMatchers,
	Summary:  "A hook runs on every tool.",
	Reason: "Each call of each tool then waits for a process to start. A hook that needs them all, such as an " +
		"audit log, waives this rule. " +
		"Where RBA's standard does not apply, this is only a note.",
	Bad:  pluginWith("PreToolUse", "*", lintHandler),
	Good: soundPlugin,
	Check: func(p *Pass) {
		narrowed := func(handler *jsondoc.Node) bool { return handler.Get("if").Str() != "" }
		for _, g := range p.Groups {
			handlers := g.Node.Get("hooks").Items()
			allNarrowed := len(slices.DeleteFunc(slices.Clone(handlers), narrowed)) == 0
			if !g.selectsEveryTool() || allNarrowed {
				continue
			}
			f := p.Report(g.matcherSpan(), fmt.Sprintf("this %s hook runs on every tool", g.Event.Name),
				`match the tools that it acts on, as in "Edit|Write", or waive this rule with the reason why it needs all`)
			if !p.Standard {
				f.Severity = Info
			}
		}
	},
}

// selectsEveryTool does not hold for a matcher that is no text, which keeps the group from loading.
func (g *Group) selectsEveryTool() bool {
	matcher := g.Node.Get("matcher")
	isWellFormed := matcher == nil || matcher.Is(jsondoc.String)
	return g.Event.Name.AboutTool() && isWellFormed && isCatchAll(g.Matcher)
}

func isCatchAll(matcher string) bool {
	return matcher == "" || matcher == "*" || slices.Contains([]string{".*", ".+", "."}, strings.Trim(matcher, "^$()"))
}

func (g *Group) matcherSpan() Span {
	if matcher := g.Node.Get("matcher"); matcher != nil {
		return g.File.At(matcher)
	}
	return g.File.At(g.Node)
}
