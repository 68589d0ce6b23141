package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk/textfile"
)

// explain puts in plain words that a value fails a keyword of its schema. The library's own
// message serves for the rare keywords.
func explain(at, keyword *jsondoc.Node, message string) []fault {
	name := nameOf(at)
	f := fault{at: at, fact: name + " is not valid: " + message, hint: "change the value"}
	if keyword == nil || keyword.Key == nil {
		return []fault{f}
	}
	part := keyword.Parent
	f.keyword, f.hint = keyword.Key.Text, cmp.Or(describe(part), f.hint)
	switch f.keyword {
	case "required":
		return missingKeys(at, keyword)
	case "additionalProperties":
		return extraKeys(at, part)
	case "type":
		f.fact = fmt.Sprintf("%s must be %s, not %s", name, typeNames(keyword), at.Kind)
	case "enum", "const":
		var choices []string
		for _, choice := range keyword.OneOrMany() {
			choices = append(choices, choice.Text)
		}
		f.fact, f.hint = fmt.Sprintf("%s cannot be %s", name, spell(at)), suggest.Hint(at.Text, choices)
	case "pattern", "not", "minLength", "format":
		f.fact = fmt.Sprintf("%s cannot be %s", name, spell(at))
	case "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum":
		bounds := map[string]string{
			"minimum": "at least", "exclusiveMinimum": "above", "maximum": "at most", "exclusiveMaximum": "below",
		}
		f.fact = fmt.Sprintf("%s must be %s %s", name, bounds[f.keyword], keyword.Text)
	case "dependentRequired":
		f.fact = fmt.Sprintf("%s lacks a key: %s", name, strings.ReplaceAll(message, "'", `"`))
	case "minItems":
		f.fact = fmt.Sprintf("%s must have %s or more items", name, keyword.Text)
	case "uniqueItems":
		f.fact, f.hint = name+" lists a value twice", "remove one of the two"
	case "anyOf", "oneOf":
		f.fact = name + " has none of the forms that it may take"
	}
	return []fault{f}
}

func missingKeys(object, required *jsondoc.Node) []fault {
	var faults []fault
	for _, key := range required.Items() {
		if object.Get(key.Text) != nil {
			continue
		}
		f := fault{at: object, keyword: "required", missing: key.Text,
			fact: fmt.Sprintf("%s has no %q", nameOf(object), key.Text)}
		meaning := describe(required.Parent.Get("properties").Get(key.Text))
		f.hint = strings.TrimSuffix(fmt.Sprintf("add %q: %s", key.Text, meaning), ": ")
		faults = append(faults, f)
	}
	return faults
}

func extraKeys(object, part *jsondoc.Node) []fault {
	var faults []fault
	known := keysOf(part)
	if part.Get("patternProperties") != nil {
		return []fault{{at: object, fact: nameOf(object) + " has a key that it does not take", hint: suggest.Choices(known)}}
	}
	for _, member := range object.Members() {
		if key := member.Key.Text; !slices.Contains(known, key) && len(faults) < mostFindings {
			faults = append(faults, fault{
				at: member.Key, keyword: "additionalProperties",
				fact: fmt.Sprintf("%s takes no %q", nameOf(object), key), hint: suggest.Hint(key, known),
			})
		}
	}
	return faults
}

// nameOf names a value for a message.
func nameOf(n *jsondoc.Node) string {
	switch {
	case n.Parent == nil:
		return "the file"
	case n.Key != nil:
		return strconv.Quote(n.Key.Text)
	case n.Parent.Key != nil && claude.IsEventMember(n.Parent):
		return "this group"
	case n.Parent.Key != nil && n.Parent.Key.Text == "hooks" && n.Parent.Parent.Parent != nil:
		return "this handler"
	}
	return "this item of " + nameOf(n.Parent)
}

// spell gives a value as a message shows it.
func spell(n *jsondoc.Node) string {
	switch n.Kind {
	case jsondoc.String:
		return quote(n.Text)
	case jsondoc.Array, jsondoc.Object:
		return n.Kind.String()
	}
	return n.Text
}

// quote puts users' text in quotes as they typed it, less the end of a long one.
func quote(text string) string { return `"` + textfile.Clip(text, 80) + `"` }

// kindOfType returns the kind of value that a schema's type stands for. It has none for integer and null.
func kindOfType(name string) (jsondoc.Kind, bool) {
	switch name {
	case "string":
		return jsondoc.String, true
	case "number":
		return jsondoc.Number, true
	case "boolean":
		return jsondoc.Bool, true
	case "array":
		return jsondoc.Array, true
	case "object":
		return jsondoc.Object, true
	}
	return jsondoc.Null, false
}

func typeNames(types *jsondoc.Node) string {
	var names []string
	for _, t := range types.OneOrMany() {
		if kind, ok := kindOfType(t.Text); ok {
			names = append(names, kind.String())
		} else if t.Text == "integer" {
			names = append(names, "a whole number")
		}
	}
	return cmp.Or(strings.Join(names, " or "), "null")
}

// describe returns the description of a part of a schema, or of the list or object around it, as a hint.
func describe(part *jsondoc.Node) string {
	if part == nil {
		return ""
	}
	text := part.Get("description").Str()
	if text == "" && part.Key != nil && (part.Key.Text == "items" || part.Key.Text == "additionalProperties") {
		return describe(part.Parent)
	}
	if len(text) > 1 && text[0] >= 'A' && text[0] <= 'Z' && strings.ToLower(text[1:2]) == text[1:2] {
		text = strings.ToLower(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(text, ".")
}
