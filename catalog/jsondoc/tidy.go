package jsondoc

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// tidyWidth is the length of a line for Prettier and its like, unless a project says otherwise.
const tidyWidth = 80

// MarshalTidy is [Marshal] with each short list of plain values on one line, which is how the
// usual formatters leave a file.
func MarshalTidy(value any) ([]byte, error) {
	data, err := Marshal(value)
	if err != nil {
		return nil, err
	}
	doc, err := Parse(data)
	if err != nil {
		return nil, err
	}
	var tidy []byte
	copied := 0
	var visit func(n *Node)
	visit = func(n *Node) {
		if line, fits := doc.onOneLine(n); fits {
			tidy, copied = append(append(tidy, data[copied:n.Start]...), line...), n.End
			return
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	visit(doc.Root)
	return append(tidy, data[copied:]...), nil
}

func (d *Doc) onOneLine(n *Node) (line []byte, fits bool) {
	isNested := func(item *Node) bool { return item.Is(Array) || item.Is(Object) }
	if !n.Is(Array) || slices.ContainsFunc(n.Children, isNested) {
		return nil, false
	}
	var items [][]byte
	for _, item := range n.Children {
		items = append(items, d.Raw(item))
	}
	line = slices.Concat([]byte("["), bytes.Join(items, []byte(", ")), []byte("]"))
	before := d.Data[bytes.LastIndexByte(d.Data[:n.Start], '\n')+1 : n.Start]
	after, _, _ := bytes.Cut(d.Data[n.End:], []byte("\n"))
	return line, utf8.RuneCount(before)+utf8.RuneCount(line)+len(after) <= tidyWidth
}
