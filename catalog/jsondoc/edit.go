package jsondoc

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// An edit returns a new document and leaves the old one as it was. Nodes belong to the document
// that they came from; find them again by [Node.Pointer].

// Marshal returns a value as a file of indented JSON, with <, > and & left as they are.
func Marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.Bytes(), err
}

// Append adds a value at the end of a list, or under key at the end of an object, laid out like
// its neighbours. [Doc.Remove] restores the bytes, except for space in a container that was empty.
func (d *Doc) Append(container *Node, key string, value any) (*Doc, error) {
	if len(container.Children) == 0 {
		style, outer := d.style(), d.indentAt(container.Start)
		text, err := style.member(container, key, value, outer+style.indent)
		if err != nil {
			return nil, err
		}
		text = style.lineBreak(outer+style.indent) + text
		if d.HasComments(container) {
			return d.Splice(container.Start+1, container.Start+1, text)
		}
		return d.Splice(container.Start+1, container.End-1, text+style.lineBreak(outer))
	}
	return d.InsertAfter(container.Children[len(container.Children)-1], key, value)
}

// InsertAfter adds an item, or under key a member, behind another and laid out like it. [Doc.Remove] restores
// the bytes.
func (d *Doc) InsertAfter(sibling *Node, key string, value any) (*Doc, error) {
	text, gap, err := d.besides(sibling, key, value)
	if err != nil {
		return nil, err
	}
	return d.Splice(sibling.End, sibling.End, ","+gap+text)
}

// InsertBefore is [Doc.InsertAfter] for the other side.
func (d *Doc) InsertBefore(sibling *Node, key string, value any) (*Doc, error) {
	text, gap, err := d.besides(sibling, key, value)
	if err != nil {
		return nil, err
	}
	return d.Splice(sibling.First(), sibling.First(), text+","+gap)
}

// besides returns a value's text as the sibling of a node, and the space to put between them.
func (d *Doc) besides(sibling *Node, key string, value any) (text, gap string, err error) {
	style, before := d.style(), d.Data[:sibling.First()]
	gap = string(before[len(bytes.TrimRight(before, " \t\r\n")):])
	if strings.Contains(gap, "\n") {
		gap = style.lineBreak(d.indentAt(sibling.First()))
	} else {
		style.newline = ""
	}
	text, err = style.member(sibling.Parent, key, value, d.indentAt(sibling.First()))
	return text, gap, err
}

// Set gives an object's member a value, adding the member if it is missing.
func (d *Doc) Set(object *Node, key string, value any) (*Doc, error) {
	if member := object.Get(key); member != nil {
		return d.Replace(member, value)
	}
	return d.Append(object, key, value)
}

// Replace puts a value in the place of a node, which may be a key.
func (d *Doc) Replace(n *Node, value any) (*Doc, error) {
	text, err := d.style().format(value, d.indentAt(n.Start))
	if err != nil {
		return nil, err
	}
	return d.Splice(n.Start, n.End, text)
}

// Remove takes an item or member out of its container, with its comma. Comments around it stay.
func (d *Doc) Remove(n *Node) (*Doc, error) {
	if d.HasComments(n.Parent) {
		return d.removeAmongComments(n)
	}
	siblings := n.Parent.Children
	switch i := slices.Index(siblings, n); {
	case len(siblings) == 1:
		return d.Splice(n.Parent.Start+1, n.Parent.End-1, "")
	case i == 0:
		return d.Splice(n.First(), siblings[1].First(), "")
	default:
		return d.Splice(siblings[i-1].End, n.End, "")
	}
}

// Splice replaces the bytes from start to end, and fails if the result does not parse.
func (d *Doc) Splice(start, end int, text string) (*Doc, error) {
	return ParseLoose(slices.Concat(d.Data[:start], []byte(text), d.Data[end:]))
}

// A style is how a document is laid out. With no newline, it is all on one line.
type style struct {
	newline, indent string
}

func (d *Doc) style() style {
	s := style{newline: "\n", indent: "  "}
	if bytes.Contains(d.Data, []byte("\r\n")) {
		s.newline = "\r\n"
	}
	if len(d.Root.Children) > 0 {
		if !bytes.Contains(d.Raw(d.Root), []byte("\n")) {
			return style{}
		}
		if indent := strings.TrimPrefix(d.indentAt(d.Root.Children[0].First()), d.indentAt(d.Root.Start)); indent != "" {
			s.indent = indent
		}
	}
	return s
}

// indentAt returns the space at the start of the line that holds an offset.
func (d *Doc) indentAt(offset int) string {
	line := d.Data[bytes.LastIndexByte(d.Data[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (s style) lineBreak(indent string) string {
	if s.newline == "" {
		return ""
	}
	return s.newline + indent
}

func (s style) member(container *Node, key string, value any, indent string) (string, error) {
	text, err := s.format(value, indent)
	if err != nil || container.Kind != Object {
		return text, err
	}
	name, err := s.format(key, "")
	if s.newline == "" {
		return name + ":" + text, err
	}
	return name + ": " + text, err
}

func (s style) format(value any, indent string) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if s.newline != "" {
		encoder.SetIndent(indent, s.indent)
	}
	err := encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSuffix(text.String(), "\n"), "\n", s.newline), err
}
