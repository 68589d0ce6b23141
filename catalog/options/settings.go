package options

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk/secret"
)

// A Setting is one thing that options say: a value, an item of a list or a member of an object.
type Setting struct {
	Hook string `json:"hook"`
	// Name is the option's, with the member's key or the item's name after it, as in "rules use-pnpm".
	Name string `json:"name"`
	// Value is in words, with secrets masked.
	Value string `json:"value"`
}

// Settings takes apart options that are given by their hooks' names, bare or wrapped. It keeps their order.
func Settings(options []byte) []Setting {
	doc, err := jsondoc.Parse(options)
	if err != nil {
		return nil // most bundles have none
	}
	var settings []Setting
	for _, section := range sectionsOf(doc) {
		add := func(name, value string) {
			settings = append(settings, Setting{section.Key.Text, secret.Mask(name), secret.Mask(value)})
		}
		for _, option := range section.Members() {
			takeApart(option.Key.Text, option, add)
		}
	}
	return settings
}

func takeApart(name string, value *jsondoc.Node, add func(name, value string)) {
	if len(value.Children) == 0 {
		add(name, inWords(value))
	}
	for _, member := range value.Members() {
		takeApart(name+" "+member.Key.Text, member, add)
	}
	for _, item := range value.Items() {
		if own := item.Get("name"); own.Is(jsondoc.String) {
			unnamed := *item
			unnamed.Children = slices.DeleteFunc(slices.Clone(item.Children), hasKey("name"))
			add(name+" "+own.Text, inWords(&unnamed))
		} else {
			add(name, inWords(item))
		}
	}
}

func inWords(value *jsondoc.Node) string {
	var parts []string
	switch value.Kind {
	case jsondoc.Object:
		for _, member := range value.Members() {
			parts = append(parts, member.Key.Text+" "+inWords(member))
		}
		return cmp.Or(strings.Join(parts, "; "), "none")
	case jsondoc.Array:
		for _, item := range value.Items() {
			parts = append(parts, inWords(item))
		}
		return cmp.Or(strings.Join(parts, ", "), "none")
	case jsondoc.String:
		if value.Text == "" || strings.ContainsAny(value.Text, " ,;") {
			return `"` + value.Text + `"`
		}
	case jsondoc.Null:
		return "null"
	}
	return value.Text
}

// A Change is a setting that comes, goes or takes another value. Before or After is then empty.
type Change struct {
	Hook   string `json:"hook"`
	Name   string `json:"name"`
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Changes compares two versions of a bundle's options, hook by hook.
func Changes(before, after []byte) []Change {
	old, next := Settings(before), Settings(after)
	var changes []Change
	// A name that stands once on each side is one setting. Others are the items of a list.
	oldByName, nextByName := byName(old), byName(next)
	isOne := func(s Setting) bool { return len(oldByName[s.place()]) == 1 && len(nextByName[s.place()]) == 1 }
	for _, s := range old {
		if !nextByName[s.place()][s.Value] && !isOne(s) {
			changes = append(changes, Change{Hook: s.Hook, Name: s.Name, Before: s.Value})
		}
	}
	for _, s := range next {
		if oldByName[s.place()][s.Value] {
			continue
		}
		change := Change{Hook: s.Hook, Name: s.Name, After: s.Value}
		for value := range oldByName[s.place()] {
			if isOne(s) {
				change.Before = value
			}
		}
		changes = append(changes, change)
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Hook, b.Hook) })
	return changes
}

// place is a setting without its value.
func (s Setting) place() Setting { return Setting{Hook: s.Hook, Name: s.Name} }

func byName(settings []Setting) map[Setting]map[string]bool {
	values := map[Setting]map[string]bool{}
	for _, s := range settings {
		if values[s.place()] == nil {
			values[s.place()] = map[string]bool{}
		}
		values[s.place()][s.Value] = true
	}
	return values
}

// Hooks returns the names of the hooks that options are given for.
func Hooks(options []byte) []string {
	doc, err := jsondoc.Parse(options)
	if err != nil {
		return nil
	}
	var names []string
	for _, section := range sectionsOf(doc) {
		names = append(names, section.Key.Text)
	}
	return names
}

func sectionsOf(doc *jsondoc.Doc) []*jsondoc.Node { return catalog.OptionSections(doc.Root).Members() }
