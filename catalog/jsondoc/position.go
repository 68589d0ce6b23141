package jsondoc

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// A Position is a place in a text. Both numbers count from 1, and columns count characters.
type Position struct {
	Line, Column int
}

// Lines turns byte offsets in any text into positions.
type Lines struct {
	data   []byte
	starts []int
}

// NewLines indexes a text. A byte order mark takes up no column.
func NewLines(data []byte) *Lines {
	l := &Lines{data: data, starts: []int{len(data) - len(bytes.TrimPrefix(data, byteOrderMark))}}
	for i, b := range data {
		if b == '\n' {
			l.starts = append(l.starts, i+1)
		}
	}
	return l
}

// Position returns the place of a byte offset.
func (l *Lines) Position(offset int) Position {
	offset = min(max(offset, l.starts[0]), len(l.data))
	line, _ := slices.BinarySearch(l.starts, offset+1)
	return Position{Line: line, Column: 1 + utf8.RuneCount(l.data[l.starts[line-1]:offset])}
}

// Line returns the text of a line, without its ending.
func (l *Lines) Line(number int) string {
	if number < 1 || number > len(l.starts) {
		return ""
	}
	line, _, _ := bytes.Cut(l.data[l.starts[number-1]:], []byte("\n"))
	return string(bytes.TrimSuffix(line, []byte("\r")))
}
