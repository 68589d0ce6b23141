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
		if !r.Event.Name.AboutTool() || !isCatchAll(r.Matcher) || r.If != "" || r.pass.Standard || r.code.AnyTool || r.code.Partial {
			return
		}
		if tools := toolsOf(r.code); len(tools) > 0 {
			r.pass.Report(r.matcherSpan(), fmt.Sprintf("this hook runs on every tool, but its code looks only at %s calls", strings.Join(tools, ", ")),
				fmt.Sprintf("set the matcher to %q", strings.Join(tools, "|")))
		}
	}),
}

// toolsOf returns the tools that code is written for, or nil if there may be others.
func toolsOf(code *source.Code) (tools []string) {
	for _, tool := range code.Tools {
		if !slices.Contains(claude.Tools, tool.Text) && !slices.Contains(claude.RetiredTools, tool.Text) && !strings.HasPrefix(tool.Text, claude.MCPPrefix) {
			return nil
		}
		tools = append(tools, tool.Text)
	}
	for _, field := range code.Fields {
		name, isInput := strings.CutPrefix(field.Text, "tool_input.")
		switch {
		case len(code.Tools) > 0:
		case name == "command":
			tools = append(tools, "Bash")
		case isInput:
			tools = append(tools, slices.DeleteFunc(slices.Clone(claude.Tools), func(tool string) bool { return !slices.Contains(claude.InputFields(tool), name) })...)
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
	Bad:      bashWith("PreToolUse", "Bash", readCommand, `if [[ $command == "terraform destroy"* ]]; then`, "  "+refusal, "fi"),
	Good:     soundGuard,
	Check: eachHandler(func(r reading) {
		// Code that looks for separators has thought of compound commands.
		if slices.ContainsFunc(r.code.Patterns, func(p source.Mark) bool { return strings.ContainsAny(p.Text, "&;") }) {
			return
		}
		for _, b := range r.blocks() {
			if b.Anchor != nil {
				r.report(b.Anchor.Span, fmt.Sprintf("%s is matched only at the start of the command, so the guard misses it after cd app &&", b.Anchor.Text),
					"split the command at &&, ||, ; and |, and test each part")
			}
		}
	}),
}
