package validate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/rba/rba/catalog/jsondoc"
)

// A directCheck applies the commonest keywords of rba's own schemas straight from their text, since compiling
// them takes longer than checking dozens of plugins. At any other keyword it gives up, and the library decides.
// A test holds the two to the same faults.
type directCheck struct {
	root   *jsondoc.Node
	misses []miss
	gaveUp bool
}

// A miss is a keyword of the schema that a value fails.
type miss struct{ value, keyword *jsondoc.Node }

// directFaults returns a value's faults, unless that takes the library.
func (s *schema) directFaults(value *jsondoc.Node) (faults []fault, ok bool) {
	c := directCheck{root: s.doc.Root}
	c.apply(s.node, value)
	for _, m := range c.misses {
		if len(faults) <= mostFindings {
			faults = append(faults, explain(m.value, m.keyword, "")...)
		}
	}
	return faults, !c.gaveUp
}

// apply takes a part that is missing, such as an else that is left out, to allow anything.
func (c *directCheck) apply(part, value *jsondoc.Node) {
	switch types := part.Get("type"); {
	case !part.Is(jsondoc.Object):
		c.gaveUp = c.gaveUp || part.Is(jsondoc.Bool)
	case part.Get("$ref") != nil:
		c.apply(c.root.Find(strings.TrimPrefix(part.Get("$ref").Text, "#")), value)
	case types != nil && !c.isOfType(types, value):
		c.misses = append(c.misses, miss{value, types})
	default:
		for _, keyword := range part.Children {
			c.applyKeyword(keyword, value)
		}
	}
}

func (c *directCheck) applyKeyword(keyword, value *jsondoc.Node) {
	part := keyword.Parent
	switch keyword.Key.Text {
	case "$schema", "$comment", "title", "description", "default", "definitions", "type", "then", "else":
	case "allOf":
		for _, other := range keyword.Children {
			c.apply(other, value)
		}
	case "if":
		if c.fits(keyword, value) {
			c.apply(part.Get("then"), value)
		} else {
			c.apply(part.Get("else"), value)
		}
	case "items":
		for _, item := range value.Items() {
			c.apply(keyword, item)
		}
	case "properties":
		for _, member := range value.Members() {
			c.apply(keyword.Get(member.Key.Text), member)
		}
	case "additionalProperties":
		for _, member := range value.Members() {
			if part.Get("properties").Get(member.Key.Text) == nil {
				c.apply(keyword, member)
			}
		}
	default:
		if !c.holds(keyword, value) {
			c.misses = append(c.misses, miss{value, keyword})
		}
	}
}

// holds reports whether a value meets a keyword whose failure has no further cause.
func (c *directCheck) holds(keyword, value *jsondoc.Node) bool {
	switch keyword.Key.Text {
	case "anyOf":
		return slices.ContainsFunc(keyword.Children, func(form *jsondoc.Node) bool { return c.fits(form, value) })
	case "not":
		return !c.fits(keyword, value)
	case "const", "enum":
		isSame := func(choice *jsondoc.Node) bool { return choice.Kind == value.Kind && choice.Text == value.Text }
		c.gaveUp = c.gaveUp || value.Is(jsondoc.Number) // one number has many spellings
		return slices.ContainsFunc(keyword.OneOrMany(), isSame)
	case "required":
		isMissing := func(key *jsondoc.Node) bool { return value.Get(key.Text) == nil }
		return !value.Is(jsondoc.Object) || !slices.ContainsFunc(keyword.Children, isMissing)
	case "minLength":
		return !value.Is(jsondoc.String) || float64(utf8.RuneCountInString(value.Text)) >= numberIn(keyword)
	case "pattern":
		return !value.Is(jsondoc.String) || compiledPattern(keyword.Text).MatchString(value.Text)
	case "exclusiveMinimum":
		return !value.Is(jsondoc.Number) || numberIn(value) > numberIn(keyword)
	}
	c.gaveUp = true
	return true
}

// fits tries a part, and keeps none of its misses.
func (c *directCheck) fits(part, value *jsondoc.Node) bool {
	before := len(c.misses)
	c.apply(part, value)
	fits := len(c.misses) == before
	c.misses = c.misses[:before]
	return fits
}

func (c *directCheck) isOfType(types, value *jsondoc.Node) bool {
	return slices.ContainsFunc(types.OneOrMany(), func(name *jsondoc.Node) bool {
		kind, known := kindOfType(name.Text)
		c.gaveUp = c.gaveUp || !known
		return value.Is(kind)
	})
}

func numberIn(n *jsondoc.Node) float64 {
	number, _ := strconv.ParseFloat(n.Text, 64) // out of range, it is infinite
	return number
}

// compiledPatterns holds the patterns of the schemas that have been needed so far.
var compiledPatterns sync.Map

func compiledPattern(text string) *regexp.Regexp {
	pattern, known := compiledPatterns.Load(text)
	if !known {
		pattern, _ = compiledPatterns.LoadOrStore(text, regexp.MustCompile(text))
	}
	return pattern.(*regexp.Regexp)
}
