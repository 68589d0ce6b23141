package jsondoc

import (
	"bytes"
	"slices"
)

// HasComments reports whether a list or an object has comments between its own items.
func (d *Doc) HasComments(container *Node) bool {
	start := container.Start
	for _, child := range container.Children {
		if d.commentIn(start, child.First()) {
			return true
		}
		start = child.End
	}
	return d.commentIn(start, container.End)
}

// commentIn is for the text between values, where a slash can only start a comment.
func (d *Doc) commentIn(start, end int) bool { return bytes.IndexByte(d.Data[start:end], '/') >= 0 }

// removeAmongComments takes out a node, one comma beside it, and the space before it unless that ends a comment.
func (d *Doc) removeAmongComments(n *Node) (*Doc, error) {
	siblings := n.Parent.Children
	i, previous := slices.Index(siblings, n), n.Parent.Start+1
	comma := d.commaIn(n.End, n.Parent.End)
	if i > 0 {
		comma = d.commaIn(siblings[i-1].End, n.First())
		previous = comma + 1
	}
	start := previous
	if d.commentIn(previous, n.First()) {
		start = n.First()
	}
	switch {
	case comma < 0:
		return d.Splice(start, n.End, "")
	case comma < start:
		return d.Splice(comma, n.End, string(d.Data[comma+1:start]))
	}
	return d.Splice(start, comma+1, string(d.Data[n.End:comma]))
}

// commaIn returns the offset of the first comma from start on that is in no comment, or -1.
func (d *Doc) commaIn(start, end int) int {
	for i := start; i < end; i++ {
		switch d.Data[i] {
		case ',':
			return i
		case '/':
			i = commentEnd(d.Data, i)
		}
	}
	return -1
}
