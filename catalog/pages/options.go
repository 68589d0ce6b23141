package pages

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
)

// An Option is one property of a hook's options.
type Option struct {
	Name, Description string
	// Type is in plain words, and Default is JSON, or empty where there is none.
	Type, Default string
}

// Options returns the entry's options in the order that its author gave them, and then the common ones.
func (e *Entry) Options() []Option {
	return append(e.ownOptions(), describeOptions(options.Common(), options.Of(e.Entry).Shared())...)
}

func (e *Entry) ownOptions() []Option {
	hook := options.Of(e.Entry)
	return describeOptions(hook.Schema, hook.Own())
}

func describeOptions(doc *jsondoc.Doc, schemas []*jsondoc.Node) []Option {
	var described []Option
	for _, schema := range schemas {
		described = append(described, Option{
			Name: schema.Key.Text, Description: schema.Get("description").Str(),
			Type: describeType(doc, schema), Default: oneLine(doc, schema.Get("default")),
		})
	}
	return described
}

// A HookRule is one of the things that a hook objects to.
type HookRule struct{ Name, Description string }

// HookRules returns the rules in a hook's code, by name.
func (e *Entry) HookRules() []HookRule {
	var rules []HookRule
	for _, name := range slices.Sorted(maps.Keys(e.Meta.Rules)) {
		rules = append(rules, HookRule{name, e.Meta.Rules[name]})
	}
	return rules
}

// A Configured is a hook, with what a bundle's options say of it.
type Configured struct {
	Hook string
	// Elsewhere is set for a hook that the bundle leaves to another entry.
	Elsewhere bool
	Settings  []options.Setting
}

// Policy returns the options that a bundle carries.
func (e *Entry) Policy() []Configured {
	var policy []Configured
	for _, setting := range options.Settings(e.BundleOptions) {
		if len(policy) == 0 || policy[len(policy)-1].Hook != setting.Hook {
			policy = append(policy, Configured{Hook: setting.Hook, Elsewhere: !slices.Contains(e.Includes, setting.Hook)})
		}
		last := &policy[len(policy)-1]
		last.Settings = append(last.Settings, setting)
	}
	return policy
}

// OptionsExample returns an options file that sets the entry's own options to their defaults, or ""
// when none has a default.
func (e *Entry) OptionsExample() string {
	var members []string
	for _, option := range e.ownOptions() {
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
