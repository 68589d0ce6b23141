package pages

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
)

// An Option is one of a hook's options, or a field of one.
type Option struct {
	Name, Description string
	// Details give its type, whether it is required, its limits and its default. Code is between backticks.
	Details string
	// Fields are those of the object that it is, or of the objects that it holds.
	Fields []Option
}

// mostOptions bounds a hook's options and their fields, which references can multiply without end.
const mostOptions = 500

// Options returns the entry's own options, in the order that its author gave them.
func (e *Entry) Options() []Option {
	room := mostOptions
	return e.optionsSchema().fields(nil, &room)
}

// CommonOptions returns the options that the entry has because it is a Go hook.
func (e *Entry) CommonOptions() []Option {
	room, hook, common := mostOptions, options.Of(e.Entry), options.Common()
	all := schemaAt(common, common.Root).fields(nil, &room)
	return slices.DeleteFunc(all, func(option Option) bool { return !hook.Shares(option.Name) })
}

func (e *Entry) optionsSchema() schema {
	doc := options.Of(e.Entry).Schema
	if doc == nil {
		return schema{}
	}
	return schemaAt(doc, doc.Root)
}

// fields describes the properties of the objects that a schema stands for. An object that holds
// its own kind, as a tree does, is among its parents, and is described once.
func (s schema) fields(parents []*jsondoc.Node, room *int) []Option {
	var fields []Option
	for _, object := range s.objects() {
		for _, property := range object.properties() {
			if slices.Contains(parents, property) || *room == 0 {
				continue
			}
			*room--
			name, field := property.Key.Text, s.at(property)
			fields = append(fields, Option{
				Name: name, Description: field.description(), Details: field.details(object.demandsOf(name)),
				Fields: field.fields(slices.Concat(parents, object.properties()), room),
			})
		}
	}
	return fields
}

// An OutlinedOption is an option in a flat list, after its parent.
type OutlinedOption struct {
	Option
	// Indent has two spaces for each parent.
	Indent string
}

// Outline lists options, each followed by its fields.
func Outline(options []Option) []OutlinedOption {
	var outline []OutlinedOption
	for _, option := range options {
		outline = append(outline, OutlinedOption{Option: option})
		for _, field := range Outline(option.Fields) {
			outline = append(outline, OutlinedOption{field.Option, field.Indent + "  "})
		}
	}
	return outline
}

// OptionsExample returns an options file that sets the entry's own options to their defaults, and the
// required ones to samples. It is "" when there are neither.
func (e *Entry) OptionsExample() string {
	members := e.optionsSchema().sampleMembers(deepestSample)
	if len(members) == 0 {
		return ""
	}
	const indent = "\n      "
	settings := indent + strings.Join(members, ","+indent)
	return "{\n  \"hooks\": {\n    " + jsonText(e.Name) + ": {" + settings + "\n    }\n  }\n}"
}

// oneLine returns a value's JSON on one line, with its keys in their order.
func oneLine(doc *jsondoc.Doc, value *jsondoc.Node) string {
	var parts []string
	switch {
	case value == nil:
		return ""
	case value.Is(jsondoc.Array):
		for _, item := range value.Items() {
			parts = append(parts, oneLine(doc, item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case value.Is(jsondoc.Object):
		for _, member := range value.Members() {
			parts = append(parts, string(doc.Raw(member.Key))+": "+oneLine(doc, member))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return string(doc.Raw(value))
}

// jsonText returns the JSON of a value that was read from JSON or checked to fit it.
func jsonText(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}
