package validate

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// copilotSigns are the files and folders in .github that only a project for Copilot has.
var copilotSigns = []string{"copilot-instructions.md", "copilot", "hooks", "instructions", "agents"}

func copilotExample(event, group string) Example {
	sign := ExampleFile{Path: ".github/copilot/settings.json", Text: "{}\n"}
	return agentExample(".claude/settings.json", "", event, group, lintMembers, sign)
}

// usesCopilot reports whether the subject is a project that shows a sign of Copilot.
func (p *Pass) usesCopilot() bool {
	isProjects := p.Kind == Project && path.Base(p.Dir) == places.Dir
	return isProjects && slices.ContainsFunc(copilotSigns, func(sign string) bool {
		return exists(p.FS, path.Join(path.Dir(p.Dir), ".github", sign))
	})
}

// missSeverity is for a hook that merely does nothing in Copilot. Instructions and agents also serve the editor and
// code review, so only hooks or settings for Copilot show that a team counts on hooks there.
func (p *Pass) missSeverity() Severity {
	github := path.Join(path.Dir(p.Dir), ".github")
	if exists(p.FS, path.Join(github, "hooks")) || exists(p.FS, path.Join(github, "copilot")) {
		return Warning
	}
	return Info
}

var droppedByCopilot = &Rule{
	Name:     "dropped-by-copilot",
	Severity: Warning,
	Summary:  "Copilot loads none of a file's hooks.",
	Reason: "Copilot CLI reads a project's .claude settings by itself, and more strictly than Claude Code. " +
		"One empty matcher, or one handler of type prompt, agent or mcp_tool, makes it drop the whole file, guards too. " +
		"This is checked where .github has instructions, agents, hooks or settings for Copilot.",
	Bad:  copilotExample("Stop", "  \"matcher\": \"\",\n"),
	Good: copilotExample("Stop", ""),
	Check: func(p *Pass) {
		if !p.usesCopilot() {
			return
		}
		for _, file := range p.Files {
			if file.Role == SettingsFile {
				p.reportFaults(&agents.Copilot, file, nil) // other rules report one that does not parse
			}
		}
		names, _ := fs.Glob(p.FS, path.Join(path.Dir(p.Dir), ".github/hooks/*.json"))
		for _, name := range names {
			p.checkCopilotsOwn(name)
		}
	},
}

// checkCopilotsOwn checks a file in .github/hooks, where a malformed handler costs only itself.
func (p *Pass) checkCopilotsOwn(name string) {
	switch file, err := p.foreignFile(name); {
	case file == nil:
	case err != nil:
		p.reportFaults(&agents.Copilot, file, err)
	default:
		if version := file.Doc.Root.Get("version"); version != nil && (!version.Is(jsondoc.Number) || version.Text != "1") {
			p.Report(file.At(version), agenthooks.Fault{Cause: "its version is not 1"}.Message(&agents.Copilot), "write 1")
		}
	}
}

var misreadByCopilot = &Rule{
	Name:     "misread-by-copilot",
	Severity: Warning,
	Summary:  "Copilot runs a handler otherwise than Claude Code, or never.",
	Reason: `Copilot CLI runs the handlers in a project's .claude settings, but ignores "if", "args" and "async", ` +
		"and has other names for MCP tools and for a file tool's arguments. " +
		"Before a tool call, any failure of a handler refuses the call. " +
		"This is checked where .github has instructions, agents, hooks or settings for Copilot. " +
		"With neither of the last two, a hook that merely misses calls there is an info.",
	Bad:  copilotExample("PreToolUse", "  \"matcher\": \"Edit, Write\",\n"),
	Good: copilotExample("PreToolUse", "  \"matcher\": \"Edit|Write\",\n"),
	Check: func(p *Pass) {
		if !p.usesCopilot() {
			return
		}
		readHandlers(p.Subject)
		for _, h := range p.Handlers {
			isRun := h.File.Role == SettingsFile && agenthooks.Knows(&agents.Copilot, string(h.Event.Name))
			if isRun && h.Type == claude.Command {
				p.checkInCopilot(h)
				p.checkScriptInCopilot(h)
			}
		}
	},
}

func (p *Pass) checkInCopilot(h *WrittenHandler) {
	event := h.Event.Name
	if len(h.Args) > 0 {
		p.Report(h.Field("args"), "Copilot runs the command without its args, so this hook does not do its job there",
			`put them in "command", and remove "args"`)
	}
	if h.If != "" && event.AboutTool() {
		p.Report(h.Field("if"), "Copilot"+ignoresIf, "test the condition in the hook too")
	}
	if h.InBackground() && event == sdk.PreToolUse {
		p.Report(h.File.At(h.Node), "Copilot waits for this hook, and refuses the call if it fails",
			"make sure that it always exits 0")
	}
	if !event.AboutTool() || event == sdk.PostToolUseFailure { // Copilot ignores the matcher there
		return
	}
	at := h.File.At(h.Group.Node.Get("matcher"))
	if list, err := claude.ParseMatcher(event, h.Matcher); err == nil && len(list.Names) > 1 {
		if wanted := strings.Join(list.Names, "|"); strings.Contains(h.Matcher, ",") {
			p.Report(at, "Copilot takes no comma for a separator, so this hook never runs there",
				fmt.Sprintf("write %q", wanted)).Severity = p.missSeverity()
		}
	}
	if _, rest, names := strings.Cut(h.Matcher, claude.MCPPrefix); names && !strings.Contains(h.Matcher, "-.*") {
		server, _, _ := strings.Cut(rest, "__")
		if server == rest || strings.ContainsAny(server, "|.(") {
			server = ".*"
		}
		if !strings.Contains(h.Matcher, server+"-") {
			p.Report(at, "Copilot names an MCP tool SERVER-TOOL, so this hook misses those calls there",
				fmt.Sprintf("add that form to the matcher, as in |%s-.*", server)).Severity = p.missSeverity()
		}
	}
}

// checkScriptInCopilot is about a script, since a Go hook's runner translates for it.
func (p *Pass) checkScriptInCopilot(h *WrittenHandler) {
	if h.code == nil || h.code.UsesSDK || catalog.RunsGo(h.Handler) || h.code.MixesEvents || !h.Event.Name.AboutTool() {
		return
	}
	isFilePath := func(field source.Mark) bool { return field.Text == "tool_input.file_path" }
	if i := slices.IndexFunc(h.code.Fields, isFilePath); i >= 0 && !h.code.Reads("tool_input.path") {
		reading{h, p}.report(h.code.Fields[i].Span, "Copilot calls this field path, so there the hook sees no file",
			"read tool_input.path too, or write the hook in Go").Severity = p.missSeverity()
	}
	isWarning := func(exit source.Exit) bool { return exit.Code == 1 }
	if i := slices.IndexFunc(h.code.Exits, isWarning); i >= 0 && h.Event.Name == sdk.PreToolUse && h.OnFailure != "block" {
		reading{h, p}.report(h.code.Exits[i].Span, "Claude Code goes on after exit 1, but Copilot refuses the call",
			"exit 0 where the call may go on")
	}
}
