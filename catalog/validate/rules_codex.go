package validate

import (
	"strings"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/lazy"
)

const codexFile = ".codex/hooks.json"

var droppedByCodex = &Rule{
	Name:     "dropped-by-codex",
	Severity: Error,
	Summary:  "Codex loads none of the hooks in .codex/hooks.json.",
	Reason: "Codex drops the whole file for a comment, a byte order mark, an unknown key at the top, " +
		"a handler of type http, or a timeout that is not a whole number.",
	Bad:   agentExample(codexFile, "\"version\": 1,\n ", "Stop", "", lintMembers),
	Good:  agentExample(codexFile, "", "Stop", "", lintMembers),
	Check: func(p *Pass) { p.reportDropped(&agents.Codex) },
}

// claudesVariable finds a path from a variable of Claude Code's that has no fallback.
var claudesVariable = lazy.Regexp(`\$\{?(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\}?"?/`)

var misreadByCodex = &Rule{
	Name:     "misread-by-codex",
	Severity: Error,
	Summary:  "A handler in .codex/hooks.json relies on what only Claude Code has.",
	Reason: "Codex sets no CLAUDE_PROJECT_DIR, so a copied handler cannot find its script, and a shell that then " +
		"exits 2 blocks every call. It also skips prompts and agents, and ignores args and if.",
	Bad: agentExample(codexFile, "", "PreToolUse", "", `    "type": "command",
    "command": "sh \"$CLAUDE_PROJECT_DIR/check.sh\""`),
	Good: agentExample(codexFile, "", "PreToolUse", "", `    "type": "command",
    "command":
      "sh \"$(git rev-parse --show-toplevel)/check.sh\""`),
	Check: func(p *Pass) {
		file, handlers := p.agentHandlers(&agents.Codex)
		for _, l := range handlers {
			p.checkInCodex(file, l)
		}
	},
}

func (p *Pass) checkInCodex(file *File, l claude.Listed) {
	h := l.Handler
	switch variable := claudesVariable().FindStringSubmatch(h.Command); {
	case !agenthooks.Knows(&agents.Codex, string(l.Event)):
		if l.Event.Known() {
			p.Report(file.At(l.Node.Parent.Parent.Parent.Key), "Codex has no such event, so these hooks never run",
				"remove it from this file").Severity = Warning
		}
	case h.Type == claude.Prompt || h.Type == claude.Agent:
		p.Report(file.member(l, "type"), "Codex skips a handler of this type", "make it a command")
	case !agenthooks.CanCompile(&agents.Codex, l.Matcher):
		p.Report(file.member(l, "matcher"), "Codex cannot read this pattern, so this hook never runs",
			"write it without lookahead, lookbehind and backreferences")
	case variable != nil && !strings.Contains(h.Command, variable[1]+"="):
		p.Report(file.member(l, "command"),
			"Codex does not set "+variable[1]+", so the script is not found, which can block every call",
			"start the path with $(git rev-parse --show-toplevel), or for rba's hooks run rba install --agent codex")
	case len(h.Args) > 0:
		p.Report(file.member(l, "args"), "Codex runs the command without its args", `put them in "command"`)
	case h.If != "":
		p.Report(file.member(l, "if"), "Codex"+ignoresIf,
			"test the condition in the hook").Severity = Warning
	}
}
