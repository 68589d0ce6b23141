// Package makefile tells which shell lines make would run, for the plain rules with which projects
// name their tasks. It follows no include, pattern rule or function.
package makefile

import (
	"slices"
	"strings"
)

// A Line is one of a recipe. What only make could work out stands in it as a $(...) of the shell's.
type Line struct {
	Code string
	// Optional is true where make may skip it: in a conditional, or for a file that may be up to date.
	Optional bool
}

// Lines returns what make runs when it is given these operands, which are targets and NAME=value.
func Lines(text string, operands []string) []Line {
	m := read(text)
	var targets []string
	for _, operand := range operands {
		if name, value, assigns := strings.Cut(operand, "="); assigns {
			m.variables[name] = value
		} else if strings.Trim(operand, "0123456789") != "" { // a number is that of -j
			targets = append(targets, operand)
		}
	}
	if len(targets) == 0 {
		targets = strings.Fields(m.variables[".DEFAULT_GOAL"])
	}
	for _, target := range targets {
		m.make(target, false)
	}
	return m.lines
}

type makefile struct {
	variables map[string]string
	rules     map[string]*rule
	// made are the targets that have been followed, and lines their recipes.
	made  map[string]bool
	lines []Line
	// expanded counts the bytes that variables have given.
	expanded int
}

type rule struct {
	needs  []string
	recipe []Line
}

// unknown stands for a value that cannot be worked out.
const unknown = "$(make-value)"

func read(text string) *makefile {
	m := &makefile{rules: map[string]*rule{}, made: map[string]bool{}}
	m.variables = map[string]string{"RM": "rm -f", "MAKE": "make", "CURDIR": "$$PWD", "HOME": "$$HOME", "PWD": "$$PWD"}
	var current []*rule
	conditionals, inDefine := 0, false
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)) {
		statement, _, _ := strings.Cut(strings.TrimSpace(line), "#")
		keyword, _, _ := strings.Cut(statement, " ")
		switch {
		case inDefine || keyword == "define":
			inDefine = keyword != "endef"
		case line[0] == '\t' && current != nil:
			for _, r := range current {
				r.recipe = append(r.recipe, Line{strings.TrimSpace(line), conditionals > 0})
			}
		case slices.Contains([]string{"ifeq", "ifneq", "ifdef", "ifndef"}, keyword):
			conditionals++
		case keyword == "endif":
			conditionals--
		case statement != "" && keyword != "else":
			current = m.statement(statement, conditionals > 0)
		}
	}
	return m
}

// statement reads an assignment or the head of a rule, and returns the rules that a recipe would belong to.
func (m *makefile) statement(text string, isConditional bool) []*rule {
	head, value, assigns := strings.Cut(text, "=")
	if assigns && !strings.Contains(strings.TrimRight(head, ":"), ":") {
		m.assign(head, strings.TrimSpace(value), isConditional)
		return nil
	}
	targets, needs, isRule := strings.Cut(text, ":")
	needs, first, hasFirst := strings.Cut(needs, ";")
	if !isRule || strings.Contains(needs, "=") {
		return nil
	}
	var rules []*rule
	names, needed := strings.Fields(m.expand(targets, 0)), strings.Fields(m.expand(needs, 0))
	for _, target := range names[:min(len(names), maxSharing)] {
		if m.variables[".DEFAULT_GOAL"] == "" && !strings.ContainsAny(target[:1], ".%") {
			m.variables[".DEFAULT_GOAL"] = target
		}
		if m.rules[target] == nil {
			m.rules[target] = &rule{}
		}
		r := m.rules[target]
		r.needs = append(r.needs, needed...)
		if hasFirst {
			r.recipe = append(r.recipe, Line{first, isConditional})
		}
		rules = append(rules, r)
	}
	return rules
}

// maxSharing is how many targets of one rule are read.
const maxSharing = 16

func (m *makefile) assign(head, value string, isConditional bool) {
	words := strings.Fields(strings.TrimRight(head, ":?+!"))
	if len(words) == 0 {
		return
	}
	name := words[len(words)-1] // after export or override
	old, isSet := m.variables[name]
	switch {
	case isConditional, strings.HasSuffix(head, "!"):
		value = unknown
	case strings.HasSuffix(head, "?") && isSet:
		value = old
	case strings.HasSuffix(head, "+"):
		value = old + " " + value
	}
	m.variables[name] = value
}

func (m *makefile) make(target string, optional bool) {
	r := m.rules[target]
	if r == nil || m.made[target] {
		return
	}
	m.made[target] = true
	for _, needed := range r.needs {
		// A name with a dot or a slash is a file that the rule builds, and may build again.
		if m.rules[needed] != nil && !m.made[needed] && !strings.ContainsAny(needed, "./") {
			m.make(needed, optional || !m.isPhony(needed))
		}
	}
	m.variables["@"] = target
	for _, line := range r.recipe {
		code := strings.TrimLeft(m.expand(line.Code, 0), "@-+ \t")
		m.lines = append(m.lines, Line{code, optional || line.Optional})
	}
}

func (m *makefile) isPhony(target string) bool {
	phony := m.rules[".PHONY"]
	return phony != nil && slices.Contains(phony.needs, target)
}

// Past these limits, a variable is unknown.
const (
	maxDepth    = 16
	maxExpanded = 1 << 20
)

func (m *makefile) expand(text string, depth int) string {
	var expanded strings.Builder
	for {
		before, after, found := strings.Cut(text, "$")
		if expanded.WriteString(before); !found || after == "" {
			return expanded.String()
		}
		var name string
		name, text = cutReference(after)
		value, isSet := m.variables[name]
		m.expanded += len(value) + 1
		switch {
		case name == "$":
			expanded.WriteByte('$')
		case !isSet || depth == maxDepth || m.expanded > maxExpanded:
			expanded.WriteString(unknown)
		default:
			expanded.WriteString(m.expand(value, depth+1))
		}
	}
}

// cutReference takes what follows a dollar sign: one character, or all up to the closing bracket.
func cutReference(text string) (name, rest string) {
	if text[0] != '(' && text[0] != '{' {
		return text[:1], text[1:]
	}
	open := 0
	for i, char := range text {
		switch char {
		case '(', '{':
			open++
		case ')', '}':
			open--
			if open == 0 {
				return text[1:i], text[i+1:]
			}
		}
	}
	return text, ""
}
