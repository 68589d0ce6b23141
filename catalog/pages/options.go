package pages

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
)

// An Option is one property of a hook's options.
type Option struct {
	Name, Description string
	// Type is in plain words, and Default is JSON, or empty where there is none.
	Type, Default string
}

// Options returns the entry's options in the order that its author gave them.
func (e *Entry) Options() []Option {
	doc, err := jsondoc.Parse(e.Meta.Options)
	if err != nil {
		return nil // there are none: what meta.json holds has been parsed once already
	}
	var options []Option
	for _, schema := range doc.Root.Get("properties").Members() {
		options = append(options, Option{
			Name: schema.Key.Text, Description: schema.Get("description").Str(),
			Type: describeType(doc, schema), Default: oneLine(doc, schema.Get("default")),
		})
	}
	return options
}

// OptionsExample returns an options file that sets the entry's options to their defaults, or ""
// when none has a default.
func (e *Entry) OptionsExample() string {
	var members []string
	for _, option := range e.Options() {
		if option.Default != "" {
			members = append(members, "      "+jsonText(option.Name)+": "+option.Default)
		}
	}
	if len(members) == 0 {
		return ""
	}
	return "{\n  \"hooks\": {\n    " + jsonText(e.Name) + ": {\n" + strings.Join(members, ",\n") + "\n    }\n  }\n}"
}

func describeType(doc *jsondoc.Doc, schema *jsondoc.Node) string {
	var alternatives []string
	for _, value := range schema.Get("enum").Items() {
		alternatives = append(alternatives, oneLine(doc, value))
	}
	if len(alternatives) > 0 {
		return strings.Join(alternatives, " | ")
	}
	for _, name := range schema.Get("type").Items() {
		alternatives = append(alternatives, name.Str())
	}
	switch name := schema.Get("type").Str(); {
	case schema.Get("properties") != nil:
		var keys []string
		for _, property := range schema.Get("properties").Members() {
			keys = append(keys, property.Key.Text)
		}
		return "{" + strings.Join(keys, ", ") + "}"
	case name == "array" && (schema.Get("items").Get("enum") != nil || schema.Get("items").Get("properties") != nil):
		return "list of " + describeType(doc, schema.Get("items"))
	case name == "array" && schema.Get("items").Get("type").Str() != "":
		return "list of " + schema.Get("items").Get("type").Str() + "s"
	case name == "array":
		return "list"
	case name != "":
		return name
	}
	return strings.Join(alternatives, " | ")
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
