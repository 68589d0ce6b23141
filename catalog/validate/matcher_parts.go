package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

func (d diagnosis) permissionRule(part matcherPart) (matcherProblem, bool) {
	tool, _, hasPattern := strings.Cut(strings.TrimSpace(part.text), "(")
	isTool := slices.Contains(claude.Tools, tool) || claude.ToolAliases[tool] != ""
	if !d.event.Name.AboutTool() || !hasPattern || !isTool || !strings.HasSuffix(part.text, ")") || d.selects(part.text) {
		return matcherProblem{}, false
	}
	return matcherProblem{
		rule:    "permission-rule-matcher",
		message: d.dead(part, "is a permission rule, and a matcher sees only the tool's name"),
		hint:    fmt.Sprintf(`match %q, and give the handler "if": %s`, tool, quote(part.text)),
	}, true
}

func (d diagnosis) deadPart(part matcherPart) (matcherProblem, bool) {
	if valuesOf(d.event) == nil {
		return matcherProblem{
			rule: "unknown-matcher", unsure: true, hint: `list the files to watch by name, as in ".env|package.json"`,
			message: fmt.Sprintf("%s is taken as the literal name of a file to watch, so changes go unseen", quote(part.text)),
		}, d.event.Name == sdk.FileChanged && strings.ContainsAny(part.text, `*\`) && part.text != ".*"
	}
	if d.matcher.Pattern != nil {
		return d.deadPattern(part)
	}
	isAlias := d.event.Name.AboutTool() && claude.ToolAliases[part.text] != ""
	if isAlias || slices.Contains(valuesOf(d.event), part.text) {
		return matcherProblem{}, false
	}
	rest, isMCP := strings.CutPrefix(part.text, claude.MCPPrefix)
	if isMCP && d.event.Name.AboutTool() && !strings.Contains(rest, " ") {
		server, tool, _ := strings.Cut(rest, "__")
		problem := matcherProblem{
			rule:    "incomplete-mcp-matcher",
			message: d.dead(part, "is compared with the whole name of a tool, and names only a server"),
			hint:    fmt.Sprintf(`write "mcp__%s__.*"`, server),
		}
		if server == "" {
			problem.hint = `write "mcp__.*"`
		} else if len(d.parts) == 1 { // beside other names, a pattern would change what those match
			problem.fixed = claude.MCPPrefix + server + "__.*"
		}
		return problem, tool == ""
	}
	return d.unknownName(part, part.text)
}

// deadPattern says nothing of a pattern that could select an MCP tool.
func (d diagnosis) deadPattern(part matcherPart) (matcherProblem, bool) {
	if d.selects("(?:" + part.text + ")") {
		return matcherProblem{}, false
	}
	name := strings.TrimSuffix(strings.TrimPrefix(strings.Trim(part.text, "^$"), ".*"), ".*")
	grouped := strings.ContainsAny(part.text, "([{")
	problem := matcherProblem{
		rule:    "unknown-matcher",
		message: d.dead(part, "matches no "+d.noun()),
		hint:    suggest.Choices(valuesOf(d.event)),
	}
	switch {
	case !grouped && strings.ContainsAny(name, ", ") && d.selects(strings.FieldsFunc(name+",x", isListSeparator)[0]):
		problem.hint = "join names with | alone; in a regular expression, a comma or space stands for itself"
		return problem, true
	case !grouped && (strings.ContainsAny(name, ` "'=/:,`) || strings.Contains(name, `\.`)) && d.event.Name.AboutTool():
		problem.hint = `a matcher sees only the tool's name; test its input with "if" on the handler, as in "Bash(git *)"`
		problem.unsure = !strings.Contains(name, " ") && d.selects(d.text) // it may be another agent's tool
		return problem, true
	case strings.Contains(name, "__") || strings.Contains(name, "mcp"):
		return problem, false
	case !strings.ContainsAny(name, `.*+?\([{`):
		problem, found := d.unknownName(part, name)
		mayBePartOfMCPTool := problem.unsure && d.event.Name.AboutTool() && !strings.HasPrefix(part.text, "^")
		return problem, found && !mayBePartOfMCPTool
	case d.selects("(?i:"+part.text+")") && !strings.Contains(part.text, ".*"):
		problem.rule, problem.hint = "miscased-matcher", "names are case-sensitive; "+problem.hint
		return problem, true
	}
	// A pattern that asks for more than a tool's whole name was meant for that tool, and not for a server's.
	literal := name[:max(0, strings.IndexAny(name, `.*+?\([{`))]
	if d.event.Name.AboutTool() && slices.Contains(claude.Tools, literal) {
		problem.hint = fmt.Sprintf("a matcher sees only the tool's name; write %q", literal)
		problem.unsure = d.selects(d.text)
		return problem, true
	}
	problem.unsure = true
	return problem, !d.event.Name.AboutTool()
}

func isListSeparator(r rune) bool { return r == ',' || r == ' ' }

// unknownName looks at a part that holds one name, which is none of the event's values.
func (d diagnosis) unknownName(part matcherPart, name string) (matcherProblem, bool) {
	values := valuesOf(d.event)
	problem := matcherProblem{
		rule:    "unknown-matcher",
		message: d.dead(part, "matches no "+d.noun()),
		hint:    suggest.Choices(values),
	}
	if d.event.Name.AboutTool() {
		if slices.Contains(claude.RetiredTools, name) {
			problem.message, problem.unsure = d.dead(part, "is no longer a tool"), true
			return problem, !d.selects(d.text) && !strings.Contains(d.text, claude.MCPPrefix)
		}
		values = append(slices.Clone(values), "Task")
	}
	meant, near := suggest.Closest(name, values)
	if !near {
		meant, near = soleCompletion(name, values)
	}
	words := strings.FieldsFunc(name, isListSeparator)
	switch {
	case near && d.matcher.Matches(meant): // both spellings are given, to be safe
		return problem, false
	case near:
		if problem.hint = fmt.Sprintf("write %q", meant); sameWord(name, meant) {
			problem.rule, problem.fixed = "miscased-matcher", strings.Replace(part.text, name, meant, 1)
		}
	case len(words) > 1 && (slices.Contains(values, words[0]) || strings.HasPrefix(name, claude.MCPPrefix)):
		problem.hint = fmt.Sprintf("a matcher holds only names, joined with |, as in %q", values[0]+"|"+values[1])
		if !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(values, word) }) {
			problem.fixed = strings.Join(words, "|")
			problem.hint = fmt.Sprintf("write %q", problem.fixed)
		}
	default:
		problem.message = d.dead(part, fmt.Sprintf("matches no %s in Claude Code %s", d.noun(), claude.Version))
		problem.unsure = true
	}
	return problem, true
}

// soleCompletion returns the value that starts with a name, if there is just one.
func soleCompletion(name string, values []string) (string, bool) {
	longer := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return !strings.HasPrefix(value, name) })
	if len(longer) != 1 {
		return "", false
	}
	return longer[0], true
}
