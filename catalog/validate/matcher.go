package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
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
			if problem.rule != p.rule.Name || p.isAddedByInstall(g, problem.part.text) {
				continue
			}
			node, start, end := g.Node.Get("matcher"), problem.part.start, problem.part.start+len(problem.part.text)
			f := p.ReportCause(problem.hint, g.File.Within(node, start, end), problem.message, problem.hint)
			if problem.fixed != "" {
				f.Fix = g.File.Rewrite(node, start, end, problem.fixed)
			}
			if problem.unsure {
				f.Severity = Warning
			}
			if problem.unsure && g.Event.Name.AboutTool() && g.runsAnyway(p.Subject) {
				f.Severity = Info // the name may be for another agent, or another version
			}
		}
	}
}

// runsAnyway reports whether each of the group's handlers is called for some tool, here or in another group.
func (g *Group) runsAnyway(s *Subject) bool {
	isLive := func(h *WrittenHandler) bool {
		return h.Event.Name == g.Event.Name && diagnosis{event: g.Event}.selects(h.Matcher)
	}
	for _, own := range s.Handlers {
		isSame := func(h *WrittenHandler) bool { return h.Command == own.Command && isLive(h) }
		if own.Group == g && !slices.ContainsFunc(s.Handlers, isSame) {
			return false
		}
	}
	return true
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
		takesCommas := event.Name != sdk.StopFailure && event.Name != sdk.FileChanged
		d.parts = splitMatcher(text, matcher.Names != nil && takesCommas)
	}
	if err == nil && d.hasEmptyAlternative() {
		return []matcherProblem{{
			rule: "empty-alternative", part: matcherPart{text: text},
			message: fmt.Sprintf("%s has an empty alternative, so this hook runs for every %s", quote(text), d.noun()),
			hint:    `list the names with one | between them, as in "Edit|Write"`,
		}}
	}
	if matcher.Names != nil && len(matcher.Names) == 0 {
		return []matcherProblem{{
			rule: "unknown-matcher", part: matcherPart{text: text},
			message: fmt.Sprintf("%s is a list with no name in it, so this hook never runs", quote(text)),
			hint:    fmt.Sprintf("remove the matcher, to run for every %s", d.noun()),
		}}
	}
	var problems []matcherProblem
	const mostParts = 50
	for _, part := range d.parts[:min(len(d.parts), mostParts)] {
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
		isSeparator := i < len(text) && (text[i] == '|' || (isList && text[i] == ','))
		switch {
		case i == len(text), isSeparator && depth == 0 && !inClass:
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

func (d diagnosis) hasEmptyAlternative() bool {
	if d.matcher.Pattern == nil || !strings.Contains(d.text, "|") {
		return false
	}
	isMeant := func(part matcherPart) bool { return isCatchAll(part.text) }
	return !slices.ContainsFunc(d.parts, isMeant) && d.matcher.Matches("") && d.matcher.Matches("\x00")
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
	return err == nil && selectsAny(m, valuesOf(d.event))
}

// selectsAny gives a pattern that runs out of time the benefit of the doubt, rather than wait for it on every value.
func selectsAny(m claude.Matcher, values []string) bool {
	return slices.ContainsFunc(values, func(value string) bool {
		if m.Pattern != nil {
			if _, err := m.Pattern.MatchString(value); err != nil {
				return true
			}
		}
		return m.Matches(value)
	})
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
