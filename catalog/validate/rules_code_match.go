package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
)

var needlessCatchAll = &Rule{
	Name:     "needless-catch-all",
	Severity: Warning,
	Item:     NarrowMatchers,
	Summary:  "A hook runs on every tool, though its code looks at only some.",
	Reason:   "Every other call waits for a process that has nothing to do.",
	Bad:      bashWith("PostToolUse", "*", readPath, `gofmt -w "$file"`),
	Good:     bashWith("PostToolUse", "Edit|Write", readPath, `gofmt -w "$file"`),
	Check: eachHandler(func(r reading) {
		// Where the standard applies, any catch-all matcher is a warning already.
		if !r.selectsEveryTool() || r.If != "" || r.pass.Standard {
			return
		}
		if r.code.AnyTool || r.code.Partial || r.code.Delegates {
			return
		}
		if tools := toolsOf(r.code); len(tools) > 0 {
			r.pass.Report(r.matcherSpan(),
				fmt.Sprintf("this hook runs on every tool, but its code looks only at %s calls", strings.Join(tools, ", ")),
				fmt.Sprintf("set the matcher to %q", strings.Join(tools, "|")))
		}
	}),
}

// toolsOf returns the tools that code is written for, or nil if there may be others.
func toolsOf(code *source.Code) (tools []string) {
	for _, tool := range code.Tools {
		if slices.Contains(claude.RetiredTools, tool.Text) {
			continue
		}
		if !slices.Contains(claude.Tools, tool.Text) && !strings.HasPrefix(tool.Text, claude.MCPPrefix) {
			return nil
		}
		tools = append(tools, tool.Text)
	}
	for _, field := range code.Fields {
		name, isInput := strings.CutPrefix(field.Text, "tool_input.")
		switch {
		case len(code.Tools) > 0:
		case name == "command":
			tools = append(tools, "Bash", "PowerShell")
		case isInput:
			lacksIt := func(tool string) bool { return !slices.Contains(claude.InputFields(tool), name) }
			tools = append(tools, slices.DeleteFunc(slices.Clone(claude.Tools), lacksIt)...)
		case name == "tool_name" || name == "tool_response":
			return nil
		}
	}
	slices.Sort(tools)
	return slices.Compact(tools)
}

var anchoredPattern = &Rule{
	Name:     "anchored-pattern",
	Severity: Warning,
	Item:     BlocksClearly,
	Summary:  "A guard recognises a command only at the very start of the line.",
	Reason:   "Claude often writes compound commands, such as cd app && npm install, and those pass unseen.",
	Bad:      bashWith("PreToolUse", "Bash", readCommand, `if [[ $cmd == sudo* ]]; then`, "  "+sayWhy, "  exit 2", "fi"),
	Good:     bashWith("PreToolUse", "Bash", readCommand, `if [[ $cmd == *sudo* ]]; then`, "  "+sayWhy, "  exit 2", "fi"),
	Check: eachHandler(func(r reading) {
		for _, b := range r.blocks() {
			if b.Anchor == nil || !r.Event.CanBlock() {
				continue
			}
			// Another pattern may find the same program later in the line, or the separators themselves.
			makesUpForIt := func(p source.Pattern) bool {
				findsSeparators := strings.ContainsAny(p.Text, "&;") && strings.Trim(p.Text, "&;|*+[]()\\ $`<>n") == ""
				return findsSeparators || (p.Anchor == "" && strings.Contains(p.Text, b.Anchor.Anchor))
			}
			if !slices.ContainsFunc(r.code.Patterns, makesUpForIt) {
				r.report(b.Anchor.Span,
					b.Anchor.Text+" is matched only at the start of the command, so the guard misses it after cd app &&",
					"split the command at &&, ||, ; and |, and test each part")
			}
		}
	}),
}
