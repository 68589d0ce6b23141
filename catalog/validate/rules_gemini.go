package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

const geminiFile = ".gemini/settings.json"

var droppedByGemini = &Rule{
	Name:     "dropped-by-gemini",
	Severity: Error,
	Summary:  "Gemini cannot read a .gemini/settings.json that has hooks.",
	Reason: "The file may have comments, but no comma after a last item and no byte order mark. " +
		"Gemini does not start until it is mended.",
	Bad:   agentExample(geminiFile, "", "AfterAgent", "", lintMembers+","),
	Good:  agentExample(geminiFile, "", "AfterAgent", "", lintMembers+" // after each turn"),
	Check: func(p *Pass) { p.reportDropped(&agents.Gemini) },
}

var misreadByGemini = &Rule{
	Name:     "misread-by-gemini",
	Severity: Error,
	Summary:  "A handler in .gemini/settings.json is written as for Claude Code.",
	Reason: "Gemini has its own names for events and tools, and counts a timeout in milliseconds. " +
		"A hook that it never starts, or ends after 30 of those, lets every call through.",
	Bad:  agentExample(geminiFile, "", "BeforeTool", "  \"matcher\": \"Bash\",\n", lintMembers),
	Good: agentExample(geminiFile, "", "BeforeTool", "  \"matcher\": \"run_shell_command\",\n", lintMembers),
	Check: func(p *Pass) {
		file, handlers := p.agentHandlers(&agents.Gemini)
		for _, l := range handlers {
			p.checkInGemini(file, l)
		}
	},
}

// shortestTimeout is in milliseconds. A timeout below it was meant as seconds.
const shortestTimeout = 200

func (p *Pass) checkInGemini(file *File, l claude.Listed) {
	a, h := &agents.Gemini, l.Handler
	event, known := a.Event(string(l.Event))
	if !known && l.Event.Known() {
		hint := "remove it from this file"
		if theirs, ok := a.EventFor(string(l.Event)); ok {
			hint = fmt.Sprintf("write %q", theirs.Theirs)
		}
		p.Report(file.At(l.Node.Parent.Parent.Parent.Key), "Gemini has no such event, so these hooks never run", hint)
		return
	}
	if h.Timeout > 0 && h.Timeout < shortestTimeout {
		p.Report(file.member(l, "timeout"),
			fmt.Sprintf("Gemini ends this hook after %g milliseconds, and goes on as if it had passed", h.Timeout),
			fmt.Sprintf("write %g", h.Timeout*1000))
	}
	for _, variable := range []string{"GEMINI_PROJECT_DIR", "CLAUDE_PROJECT_DIR"} {
		if strings.Contains(h.Command, `"$`+variable) {
			p.Report(file.member(l, "command"),
				"Gemini puts a quoted path in place of $"+variable+", so in quotes it breaks on a path with a space",
				"write ${"+variable+"}, which it leaves to the shell").Severity = Warning
		}
	}
	switch name := sdk.EventName(event.Claudes); {
	case name.AboutTool():
		p.checkGeminisMatcher(file, l)
	case name == sdk.SessionStart && strings.Contains(l.Matcher, "|"):
		p.Report(file.member(l, "matcher"), "Gemini takes this matcher for one exact name, so this hook never runs",
			"write a group for each name, or leave the matcher out")
	}
}

// checkGeminisMatcher reports each of Claude Code's tools in a matcher that lacks Gemini's name for it.
func (p *Pass) checkGeminisMatcher(file *File, l claude.Listed) {
	a := &agents.Gemini
	selects := func(tool string) bool { return agenthooks.Matches(a, sdk.PreToolUse, l.Matcher, tool) }
	parts := strings.FieldsFunc(l.Matcher, func(r rune) bool { return strings.ContainsRune("|^$()", r) })
	for _, part := range parts {
		tool, isClaudes := a.ToolFor(part)
		if isClaudes && !selects(tool.Theirs) {
			p.Report(file.member(l, "matcher"), fmt.Sprintf("Gemini has no tool %q, so this hook misses those calls", part),
				fmt.Sprintf("write %q", tool.Theirs))
		}
	}
	isGeminis := func(part string) bool {
		return strings.HasPrefix(part, "mcp_") && !strings.HasPrefix(part, claude.MCPPrefix)
	}
	if strings.Contains(l.Matcher, claude.MCPPrefix) && !slices.ContainsFunc(parts, isGeminis) {
		p.Report(file.member(l, "matcher"), "Gemini names an MCP tool mcp_SERVER_TOOL, so this hook misses those calls",
			"write single underscores")
	}
}
