package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

// A matcherProblem is a part of a matcher that selects nothing, under the name of the rule that it breaks.
type matcherProblem struct {
	rule          string
	part          matcherPart
	message, hint string
	// fixed is what to write in its place, when that is certain.
	fixed string
	// unsure is set when it may select something that rba does not know of.
	unsure bool
}

// A matcherPart is one name of a list, or one alternative of a regular expression.
type matcherPart struct {
	text  string
	start int
}

// reportMatchers reports the problems of every matcher that belong to the pass's rule.
func reportMatchers(p *Pass) {
	for _, g := range p.Groups {
		if g.problems == nil && !p.full() {
			g.problems = append([]matcherProblem{}, diagnoseMatcher(g.Event, g.Matcher)...)
		}
		for _, problem := range g.problems {
			if problem.rule != p.rule.Name {
				continue
			}
			node, start, end := g.Node.Get("matcher"), problem.part.start, problem.part.start+len(problem.part.text)
			f := p.Report(g.File.Within(node, start, end), problem.message, problem.hint)
			if problem.fixed != "" {
				f.Fix = g.File.Rewrite(node, start, end, problem.fixed)
			}
			if problem.unsure {
				f.Severity = Warning
			}
		}
	}
}

// valuesOf returns what an event's matcher is known to select from, or nil where that is open.
func valuesOf(event claude.Event) []string {
	if event.Name.AboutTool() {
		return claude.Tools
	}
	return event.MatchValues
}

func diagnoseMatcher(event claude.Event, text string) []matcherProblem {
	if event.MatchField == "" || text == "" || text == "*" {
		return nil
	}
	matcher, err := claude.ParseMatcher(event.Name, text)
	d := diagnosis{event: event, text: text, matcher: matcher}
	if len(text) <= claude.MaxMatcherLength {
		d.parts = splitMatcher(text, matcher.Names != nil && event.Name != sdk.StopFailure && event.Name != sdk.FileChanged)
	}
	var problems []matcherProblem
	for _, part := range d.parts {
		problem, found := d.permissionRule(part)
		if !found && err == nil {
			problem, found = d.deadPart(part)
		}
		if problem.part = part; found {
			problems = append(problems, problem)
		}
	}
	if err != nil && len(problems) == 0 {
		return []matcherProblem{d.invalid(err)}
	}
	return problems
}

// splitMatcher cuts at each | that is outside brackets, and in a list of names at commas too.
func splitMatcher(text string, isList bool) []matcherPart {
	var parts []matcherPart
	depth, start, inClass := 0, 0, false
	for i := 0; i <= len(text); i++ {
		switch {
		case i == len(text) || depth == 0 && !inClass && (text[i] == '|' || isList && text[i] == ','):
			part := matcherPart{text[start:i], start}
			if isList {
				part = matcherPart{strings.TrimSpace(part.text), i - len(strings.TrimLeft(part.text, " "))}
			}
			if start = i + 1; part.text != "" {
				parts = append(parts, part)
			}
		case text[i] == '\\' && i+1 < len(text):
			i++
		case text[i] == '[' || text[i] == ']':
			inClass = text[i] == '['
		case text[i] == '(' && !inClass:
			depth++
		case text[i] == ')' && !inClass:
			depth--
		}
	}
	return parts
}

type diagnosis struct {
	event   claude.Event
	text    string
	matcher claude.Matcher
	parts   []matcherPart
}

// dead says that a part selects nothing, and what that costs.
func (d diagnosis) dead(part matcherPart, why string) string {
	if len(d.parts) == 1 {
		return fmt.Sprintf("%s %s, so this hook never runs", quote(part.text), why)
	}
	return fmt.Sprintf("%s %s, so this hook misses what it was meant to match", quote(part.text), why)
}

func (d diagnosis) noun() string {
	if d.event.Name.AboutTool() {
		return "tool"
	}
	return d.event.MatchField + " of " + string(d.event.Name)
}

// selects reports whether a matcher of the event selects any of its known values.
func (d diagnosis) selects(text string) bool {
	m, err := claude.ParseMatcher(d.event.Name, text)
	return err == nil && slices.ContainsFunc(valuesOf(d.event), m.Matches)
}

func (d diagnosis) invalid(err error) matcherProblem {
	problem := matcherProblem{
		rule: "invalid-matcher", part: matcherPart{text: d.text},
		message: fmt.Sprintf("%s is not a valid regular expression (%v), so this hook never runs", quote(d.text), err),
		hint:    `mend it, or list exact names, as in "Edit|Write"`,
	}
	switch {
	case d.event.Name == sdk.FileChanged:
		problem.hint = `list the files to watch by name, as in ".env|package.json"`
	case strings.Contains(d.text, "*.") && d.event.Name.AboutTool():
		problem.hint = `a matcher sees only the tool's name; select files with "if" on the handler, as in "Edit(*.go)"`
	case strings.HasPrefix(d.text, "*") || strings.Contains(d.text, "|*"):
		problem.hint = "write .* for any text"
	}
	return problem
}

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
	if slices.Contains(valuesOf(d.event), part.text) || d.event.Name.AboutTool() && claude.ToolAliases[part.text] != "" {
		return matcherProblem{}, false
	}
	if rest, isMCP := strings.CutPrefix(part.text, claude.MCPPrefix); isMCP && d.event.Name.AboutTool() && !strings.Contains(rest, " ") {
		server, tool, _ := strings.Cut(rest, "__")
		problem := matcherProblem{
			rule: "incomplete-mcp-matcher", message: d.dead(part, "is compared with the whole name of a tool, and names only a server"),
			hint: fmt.Sprintf(`write "mcp__%s__.*"`, server),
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
	problem := matcherProblem{rule: "unknown-matcher", message: d.dead(part, "matches no "+d.noun()), hint: suggest.Choices(valuesOf(d.event))}
	switch {
	case !grouped && strings.ContainsAny(name, ", ") && d.selects(strings.FieldsFunc(name+",x", isListSeparator)[0]):
		problem.hint = "join names with | alone; in a regular expression, a comma or space stands for itself"
		return problem, true
	case !grouped && (strings.ContainsAny(name, ` "'=/:,`) || strings.Contains(name, `\.`)) && d.event.Name.AboutTool():
		problem.hint = `a matcher sees only the tool's name; test its input with "if" on the handler, as in "Bash(git *)"`
		return problem, true
	case strings.Contains(name, "__") || strings.Contains(name, "mcp"):
		return problem, false
	case !strings.ContainsAny(name, `.*+?\([{`):
		problem, found := d.unknownName(part, name)
		return problem, found && (!problem.unsure || !d.event.Name.AboutTool() || strings.HasPrefix(part.text, "^"))
	case d.selects("(?i:"+part.text+")") && !strings.Contains(part.text, ".*"):
		problem.rule, problem.hint = "miscased-matcher", "names are case-sensitive; "+problem.hint
		return problem, true
	}
	problem.unsure = true
	return problem, !d.event.Name.AboutTool()
}

func isListSeparator(r rune) bool { return r == ',' || r == ' ' }

// unknownName looks at a part that holds one name, which is none of the event's values.
func (d diagnosis) unknownName(part matcherPart, name string) (matcherProblem, bool) {
	values := valuesOf(d.event)
	problem := matcherProblem{rule: "unknown-matcher", message: d.dead(part, "matches no "+d.noun()), hint: suggest.Choices(values)}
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
		problem.message, problem.unsure = d.dead(part, fmt.Sprintf("matches no %s in Claude Code %s", d.noun(), claude.Version)), true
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
