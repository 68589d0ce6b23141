package options

import (
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
)

// A Marked is a string, or a key, to which its schema gives a format.
type Marked struct {
	*jsondoc.Node
	Format Format
}

// Marked returns the marked strings in a section of options for the hook.
func (h Hook) Marked(section *jsondoc.Node) []Marked {
	marked := markedIn(h.schema(), h.schema(), section)
	for _, schema := range h.Shared() {
		marked = append(marked, markedIn(Common().Root, schema, section.Get(schema.Key.Text))...)
	}
	return marked
}

func markedIn(root, schema, value *jsondoc.Node) []Marked {
	if value == nil {
		return nil
	}
	var marked []Marked
	for _, part := range PartsOf(root, schema) {
		if format := Format(part.Get("format").Str()); format != "" && value.Is(jsondoc.String) {
			marked = append(marked, Marked{value, format})
		}
		for _, item := range value.Items() {
			marked = append(marked, markedIn(root, part.Get("items"), item)...)
		}
		for _, member := range value.Members() {
			own := part.Get("properties").Get(member.Key.Text)
			if own == nil {
				own = part.Get("additionalProperties")
			}
			marked = append(marked, markedIn(root, part.Get("propertyNames"), member.Key)...)
			marked = append(marked, markedIn(root, own, member)...)
		}
	}
	return marked
}

// PartsOf returns a schema, and those that it takes in by $ref and allOf, each once.
func PartsOf(root, schema *jsondoc.Node) []*jsondoc.Node {
	var parts []*jsondoc.Node
	seen := map[*jsondoc.Node]bool{}
	for queue := []*jsondoc.Node{schema}; len(queue) > 0; queue = queue[1:] {
		part := queue[0]
		if part == nil || seen[part] {
			continue
		}
		parts, seen[part] = append(parts, part), true
		if pointer, isLocal := strings.CutPrefix(part.Get("$ref").Str(), "#"); isLocal {
			queue = append(queue, root.Find(pointer))
		}
		queue = append(queue, part.Get("allOf").Items()...)
	}
	return parts
}
