package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/globtext"
	"github.com/rba/rba/sdk/internal/powershell"
)

// This file turns a condition on listed files, as Where-Object has it, into a test of find.

func (p *session) found(s search) value {
	return one(item{text: p.listed(s), isFile: true, search: &s})
}

// narrowed returns those of the things that an item stands for which pass a test.
func (p *session) narrowed(each item, test findTest) value {
	switch {
	case each.search != nil:
		return p.found(each.search.narrowed(test))
	case hasMark(each.text) && !each.isFile && each.entries == nil:
		return textValue(p.derived("head", each.text+"\n")) // some of the lines
	}
	return one(each)
}

func (p *session) someOf(v value) value {
	return p.mapped(v, func(each item) value { return p.narrowed(each, undecidedTest()) })
}

// fileTest returns the test that a condition puts to the file in a variable.
func (p *session) fileTest(condition powershell.Node, variable string) findTest {
	switch n := unwrapped(condition).(type) {
	case *powershell.Unary:
		if isNegation(n) {
			return p.fileTest(n.Operand, variable).not()
		}
	case *powershell.Member:
		if propertyOf(n, variable) == "psiscontainer" {
			return isFolderTest(true)
		}
		return p.methodTest(n, variable)
	case *powershell.Operation:
		if n.Operators[0] == "-and" || n.Operators[0] == "-or" {
			return p.logicalTest(n, variable)
		}
		if len(n.Operators) == 1 {
			return p.comparisonTest(n.Operators[0], n.Operands[0], n.Operands[1], variable)
		}
	}
	return undecidedTest()
}

func (p *session) logicalTest(n *powershell.Operation, variable string) findTest {
	test := p.fileTest(n.Operands[0], variable)
	for i, operator := range n.Operators {
		switch next := p.fileTest(n.Operands[i+1], variable); {
		case len(test) > maxItems || operator == "-xor":
			return undecidedTest()
		case operator == "-and":
			test = test.and(next)
		default:
			test = test.or(next)
		}
	}
	return test
}

// propertyOf returns name for $variable.Name, and "" for anything else.
func propertyOf(n powershell.Node, variable string) string {
	member, ok := unwrapped(n).(*powershell.Member)
	if !ok {
		return ""
	}
	name := memberName(member)
	if member.Called && (name == "tolower" || name == "toupper") {
		return propertyOf(member.Of, variable)
	}
	of, ok := member.Of.(*powershell.Variable)
	if !ok || member.Called {
		return ""
	}
	if _, written := splitScope(of.Name); !strings.EqualFold(written, variable) {
		return ""
	}
	return name
}

// memberName returns a name in lower case, or "" for one that is worked out.
func memberName(member *powershell.Member) string {
	if name, ok := member.Name.(*powershell.Text); ok {
		return strings.ToLower(name.Value)
	}
	return ""
}

// constants returns the texts of an operand that can be told without running a command.
func (p *session) constants(n powershell.Node) ([]string, bool) {
	switch n := unwrapped(n).(type) {
	case *powershell.Text, *powershell.Variable:
		v := p.evaluate(n)
		return v.texts(), p.spendOn(v) && len(v.items) > 0 && v.shape != choice && !hasMark(v.text())
	case *powershell.List:
		var texts []string
		for _, each := range n.Items {
			more, ok := p.constants(each)
			if !ok {
				return nil, false
			}
			texts = append(texts, more...)
		}
		return texts, true
	}
	return nil, false
}

func (p *session) comparisonTest(operator string, left, right powershell.Node, variable string) findTest {
	if operator == "-ne" {
		return p.comparisonTest("-eq", left, right, variable).not()
	}
	if positive, ok := strings.CutPrefix(operator, "-not"); ok {
		return p.comparisonTest("-"+positive, left, right, variable).not()
	}
	if operator == "-contains" {
		left, operator, right = right, "-in", left
	}
	texts, ok := p.constants(right)
	property := propertyOf(left, variable)
	switch {
	case !ok || (len(texts) > 1 && operator != "-in"):
	case property == "psiscontainer" && operator == "-eq":
		return isFolderTest(texts[0] == "True")
	case operator == "-eq", operator == "-in":
		for i, text := range texts {
			texts[i] = literalPattern(text)
		}
		return patternTest(property, texts...)
	case operator == "-like":
		return patternTest(property, strings.ReplaceAll(texts[0], `\`, "/"))
	case operator == "-match":
		expression := strings.NewReplacer(`[\\/]`, "/", `[/\\]`, "/", `\\`, "/", "(?:", "(").Replace(texts[0])
		if patterns, ok := globtext.FromSearch(expression); ok {
			return patternTest(property, patterns...)
		}
	}
	return undecidedTest()
}

func literalPattern(text string) string { return globtext.Escape(strings.ReplaceAll(text, `\`, "/")) }

// methodTest reads $_.Name.EndsWith('x') and its like.
func (p *session) methodTest(call *powershell.Member, variable string) findTest {
	if len(call.Arguments) != 1 {
		return undecidedTest()
	}
	texts, ok := p.constants(call.Arguments[0])
	if !ok {
		return undecidedTest()
	}
	property, text := propertyOf(call.Of, variable), literalPattern(texts[0])
	switch memberName(call) {
	case "startswith":
		return patternTest(property, text+"*")
	case "endswith":
		return patternTest(property, "*"+text)
	case "contains":
		return patternTest(property, "*"+text+"*")
	}
	return undecidedTest()
}

// patternTest holds where a property fits one of the patterns.
func patternTest(property string, patterns ...string) findTest {
	allStartWith := func(prefix string) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool { return !strings.HasPrefix(pattern, prefix) })
	}
	switch {
	case property == "name":
		return nameTest(patterns...)
	case property == "extension" && (allStartWith(".") || allStartWith("*.")):
		for i, pattern := range patterns {
			patterns[i] = "*" + strings.TrimPrefix(pattern, "*")
		}
		return nameTest(patterns...)
	case property == "fullname" && allStartWith("*"): // find has the path from where it starts, and not from the root
		return anyPatternTest("-ipath", patterns)
	}
	return undecidedTest()
}
