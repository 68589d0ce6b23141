package pages

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/internal/english"
)

// A schema is a JSON Schema together with those that it refers to, to be told in words.
type schema struct {
	doc   *jsondoc.Doc
	parts []*jsondoc.Node
}

// How far a type's name and a sample follow schemas into each other.
const deepestType, deepestSample = 3, 3

func schemaAt(doc *jsondoc.Doc, node *jsondoc.Node) schema {
	return schema{doc, options.PartsOf(doc.Root, node)}
}

func (s schema) at(node *jsondoc.Node) schema {
	if node == nil {
		return schema{}
	}
	return schemaAt(s.doc, node)
}

func (s schema) get(keyword string) *jsondoc.Node {
	for _, part := range s.parts {
		if value := part.Get(keyword); value != nil {
			return value
		}
	}
	return nil
}

func (s schema) properties() []*jsondoc.Node {
	var properties []*jsondoc.Node
	for _, part := range s.parts {
		properties = append(properties, part.Get("properties").Members()...)
	}
	return properties
}

func (s schema) required() []string {
	var names []string
	for _, part := range s.parts {
		names = append(names, texts(part.Get("required"))...)
	}
	return names
}

func (s schema) alternatives() []schema {
	var alternatives []schema
	for _, node := range slices.Concat(s.get("anyOf").Items(), s.get("oneOf").Items()) {
		alternatives = append(alternatives, s.at(node))
	}
	return alternatives
}

// element returns the schema of a list's items, or of the values of an object whose keys are free.
func (s schema) element() schema {
	for _, keyword := range []string{"items", "additionalProperties"} {
		if node := s.get(keyword); node.Is(jsondoc.Object) {
			return s.at(node)
		}
	}
	return schema{}
}

// objects returns the schemas whose properties a value may have: its own, its elements' and its alternatives'.
func (s schema) objects() []schema {
	var objects []schema
	for _, form := range append([]schema{s}, s.alternatives()...) {
		for depth := 0; depth < deepestType && form.doc != nil; depth++ {
			objects = append(objects, form)
			if form = form.element(); form.doc != nil {
				objects = append(objects, form.alternatives()...)
			}
		}
	}
	return objects
}

func (s schema) description() string {
	own, ofElement := s.get("description").Str(), s.element().get("description").Str()
	return strings.TrimSpace(own + " " + ofElement)
}

// demandsOf says what an object's schema asks of one of its properties, besides its type.
func (s schema) demandsOf(name string) []string {
	var demands, choices []string
	for _, alternative := range s.alternatives() {
		if required := alternative.required(); len(required) == 1 && len(alternative.properties()) == 0 {
			choices = append(choices, required[0])
		}
	}
	if slices.Contains(s.required(), name) {
		demands = append(demands, "required")
	} else if slices.Contains(choices, name) && s.get("description") == nil {
		demands = append(demands, "one of "+english.List(inCode(choices), "or")+" is required")
	}
	companions := cmp.Or(s.get("dependentRequired"), s.get("dependencies")).Get(name)
	if names := texts(companions); len(names) > 0 {
		demands = append(demands, "only with "+english.List(inCode(names), "and"))
	}
	return demands
}

// details says all that the schema asks of a value, as in "number, required, at least 1".
func (s schema) details(demands []string) string {
	details := slices.Concat([]string{s.typeName(deepestType, false)}, demands, s.limits())
	// That a list's items may not be empty goes without saying.
	limits := slices.DeleteFunc(s.element().limits(), func(limit string) bool { return limit == notEmpty })
	if len(limits) > 0 {
		details = append(details, "each "+english.List(limits, "and"))
	}
	if value := s.get("default"); value != nil {
		details = append(details, "default `"+oneLine(s.doc, value)+"`")
	}
	if examples := s.get("examples").Items(); len(examples) > 0 {
		details = append(details, "for example `"+oneLine(s.doc, examples[0])+"`")
	}
	return strings.TrimPrefix(strings.Join(details, ", "), ", ")
}

const notEmpty = "not empty"

// limitWords word the keywords that narrow a type. %s is the keyword's value.
var limitWords = []struct{ keyword, words string }{
	{"minimum", "at least %s"},
	{"exclusiveMinimum", "more than %s"},
	{"maximum", "at most %s"},
	{"exclusiveMaximum", "less than %s"},
	{"multipleOf", "a multiple of %s"},
	{"minItems", "with at least %s items"},
	{"maxItems", "with at most %s items"},
	{"minLength", "at least %s characters long"},
	{"maxLength", "at most %s characters long"},
	{"pattern", "matching `%s`"},
	{"format", "in the format `%s`"},
}

func (s schema) limits() []string {
	var limits []string
	for _, limit := range limitWords {
		value := s.get(limit.keyword)
		if value == nil {
			continue
		}
		words := fmt.Sprintf(limit.words, cmp.Or(value.Str(), oneLine(s.doc, value)))
		if words == "with at least 1 items" || words == "at least 1 characters long" {
			words = notEmpty
		}
		limits = append(limits, words)
	}
	if unique := s.get("uniqueItems"); unique != nil && unique.Text == "true" {
		limits = append(limits, "without repeats")
	}
	return limits
}

// typeName names the values that fit, as in "list of strings". It is "" where any does.
func (s schema) typeName(depth int, plural bool) string {
	var names []string
	for _, value := range s.choices() {
		names = append(names, "`"+oneLine(s.doc, value)+"`")
	}
	if len(names) > 0 || depth == 0 {
		return english.List(names, "or")
	}
	for _, name := range s.types() {
		element := s.element().typeName(depth-1, true)
		if name == "array" {
			name = "list"
		} else if name == "object" && element != "" {
			name = "map"
		}
		isCollection := name == "list" || name == "map"
		if plural {
			name += "s"
		}
		if isCollection && element != "" {
			name += " of " + element
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		for _, alternative := range s.alternatives() {
			names = append(names, alternative.typeName(depth-1, plural))
		}
	}
	return english.List(slices.Compact(slices.DeleteFunc(names, func(name string) bool { return name == "" })), "or")
}

func (s schema) choices() []*jsondoc.Node {
	if only := s.get("const"); only != nil {
		return []*jsondoc.Node{only}
	}
	return s.get("enum").Items()
}

func (s schema) types() []string {
	switch declared := s.get("type"); {
	case declared.Is(jsondoc.String):
		return []string{declared.Text}
	case declared == nil && len(s.properties()) > 0:
		return []string{"object"}
	default:
		return texts(declared)
	}
}

// sampleMembers returns the JSON members of an object that has its defaults and all that is required.
func (s schema) sampleMembers(depth int) []string {
	var members []string
	for _, property := range s.properties() {
		name, field := property.Key.Text, s.at(property)
		if field.get("default") != nil || slices.Contains(s.required(), name) {
			members = append(members, jsonText(name)+": "+field.sample(depth))
		}
	}
	return members
}

// sample returns the JSON of a value: one that the schema names, or else a blank of its type.
func (s schema) sample(depth int) string {
	named := slices.Concat([]*jsondoc.Node{s.get("default")}, s.get("examples").Items(), s.choices())
	if value := cmp.Or(append(named, s.get("minimum"))...); value != nil {
		return oneLine(s.doc, value)
	}
	switch kind := cmp.Or(s.types()...); {
	case kind == "array" && depth > 0:
		return "[" + s.element().sample(depth-1) + "]"
	case kind == "object" && depth > 0:
		return "{" + strings.Join(s.sampleMembers(depth-1), ", ") + "}"
	case kind == "integer", kind == "number":
		return "1"
	case kind == "boolean":
		return "true"
	}
	return `"…"`
}

func texts(list *jsondoc.Node) []string {
	var texts []string
	for _, item := range list.Items() {
		texts = append(texts, item.Str())
	}
	return texts
}
