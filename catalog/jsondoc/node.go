package jsondoc

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// A Kind is the type of a JSON value.
type Kind int

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String names the kind in plain words, for messages.
func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "text", "a list", "an object"}[k]
}

// A Node is a value, or an object's key, with its place in the document. The methods that look
// things up accept a nil Node, so they can be chained.
type Node struct {
	Kind Kind
	// Start and End are byte offsets in the document's Data.
	Start, End int
	// Text is a string's value, or the spelling of a number, true, false or null.
	Text string
	// Key is set on the members of an object.
	Key    *Node
	Parent *Node
	// Children are a list's items or an object's members, repeated keys included.
	Children []*Node
}

// Is reports whether the node exists and has the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Get returns an object's member, or nil. Of repeated keys the last counts, as in JavaScript.
func (n *Node) Get(key string) *Node {
	for _, member := range slices.Backward(n.children(Object)) {
		if member.Key.Text == key {
			return member
		}
	}
	return nil
}

// Members returns the members of an object that count: the last of each key.
func (n *Node) Members() []*Node {
	const few = 8 // so many are searched sooner than a map is made
	all := n.children(Object)
	if len(all) <= few {
		return slices.DeleteFunc(slices.Clone(all), func(member *Node) bool { return n.Get(member.Key.Text) != member })
	}
	last := make(map[string]*Node, len(all))
	for _, member := range all {
		last[member.Key.Text] = member
	}
	return slices.DeleteFunc(slices.Clone(all), func(member *Node) bool { return last[member.Key.Text] != member })
}

// Items returns the items of a list, and nothing for any other value.
func (n *Node) Items() []*Node { return n.children(Array) }

// OneOrMany returns the items of a list, or else the value itself.
func (n *Node) OneOrMany() []*Node {
	if n == nil || n.Is(Array) {
		return n.Items()
	}
	return []*Node{n}
}

// Str returns a string's value, and "" for any other value.
func (n *Node) Str() string {
	if !n.Is(String) {
		return ""
	}
	return n.Text
}

// Find returns the value at a JSON pointer below the node, or nil.
func (n *Node) Find(pointer string) *Node {
	if pointer == "" {
		return n
	}
	for step := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items()) {
			n = n.Children[i]
		} else {
			n = n.Get(strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~"))
		}
	}
	return n
}

// At returns the innermost value, from the node down, whose text or key holds a byte offset.
func (n *Node) At(offset int) *Node {
	byLastByte := func(child *Node, offset int) int { return child.End - 1 - offset }
	i, _ := slices.BinarySearchFunc(n.Children, offset, byLastByte)
	if i < len(n.Children) && n.Children[i].First() <= offset {
		return n.Children[i].At(offset)
	}
	return n
}

// Pointer returns the node's JSON pointer, by which it can be found again after an edit.
func (n *Node) Pointer() string {
	switch {
	case n.Parent == nil:
		return ""
	case n.Key != nil:
		return n.Parent.Pointer() + "/" + strings.ReplaceAll(strings.ReplaceAll(n.Key.Text, "~", "~0"), "/", "~1")
	}
	return n.Parent.Pointer() + "/" + strconv.Itoa(slices.Index(n.Parent.Children, n))
}

func (n *Node) children(kind Kind) []*Node {
	if !n.Is(kind) {
		return nil
	}
	return n.Children
}

// First returns the offset at which the node begins, its key included.
func (n *Node) First() int {
	if n.Key != nil {
		return n.Key.Start
	}
	return n.Start
}

// Value returns the node as encoding/json would decode it, with numbers as they are spelled.
func (n *Node) Value() any {
	switch n.Kind {
	case Bool:
		return n.Text == "true"
	case Number:
		return json.Number(n.Text)
	case String:
		return n.Text
	case Array:
		list := make([]any, len(n.Children))
		for i, item := range n.Children {
			list[i] = item.Value()
		}
		return list
	case Object:
		object := make(map[string]any, len(n.Children))
		for _, member := range n.Children {
			object[member.Key.Text] = member.Value()
		}
		return object
	}
	return nil
}
