// Package jsondoc reads JSON with the position of every value, and edits it without touching
// any byte outside the edit.
package jsondoc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// Limits on a document, far above what settings and metadata need.
const (
	MaxSize   = 4 << 20
	MaxDepth  = 100
	MaxValues = 200_000
)

var byteOrderMark = []byte("\ufeff")

// A Doc is a parsed JSON text.
type Doc struct {
	Data []byte
	Root *Node
	// Flaws are the comments and trailing commas that [ParseLoose] read past.
	Flaws []*Error

	lines func() *Lines
}

// An Error is a place at which a text is not JSON, or not the JSON that was expected.
type Error struct {
	Offset int
	Position
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// InFile puts a file's name before an error, in the form file:line:column when it has a position.
func InFile(name string, err error) error {
	if positioned := (*Error)(nil); errors.As(err, &positioned) {
		return fmt.Errorf("%s:%w", name, err)
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Parse reads standard JSON, after a byte order mark if there is one. Its error is an [*Error].
func Parse(data []byte) (*Doc, error) {
	d, err := ParseLoose(data)
	if err != nil {
		return nil, err
	}
	if len(d.Flaws) > 0 {
		return nil, d.Flaws[0]
	}
	return d, nil
}

// ParseLoose is like [Parse], but reads past comments and trailing commas and lists them as Flaws,
// so that the rest of such a file can still be checked.
func ParseLoose(data []byte) (*Doc, error) {
	d := &Doc{Data: data, lines: sync.OnceValue(func() *Lines { return NewLines(data) })}
	text := bytes.TrimPrefix(data, byteOrderMark)
	base := len(data) - len(text)
	switch {
	case len(data) > MaxSize:
		return nil, &Error{Position: Position{1, 1}, Message: fmt.Sprintf("the file is over the limit of %d MB", MaxSize>>20)}
	case bytes.IndexByte(text, 0) >= 0:
		return nil, d.errorAt(0, "the file is binary or UTF-16, not UTF-8 text")
	case len(bytes.TrimSpace(text)) == 0:
		return nil, d.errorAt(0, "the file is empty")
	}
	if err := d.scan(base); err != nil {
		return nil, err
	}
	value, err := hujson.Parse(text)
	if err != nil {
		return nil, d.syntaxError(err, base)
	}
	d.Root = newNode(&value, nil, base)
	return d, nil
}

// HasBOM reports whether the text starts with a byte order mark.
func (d *Doc) HasBOM() bool { return bytes.HasPrefix(d.Data, byteOrderMark) }

// Position returns the place of a byte offset.
func (d *Doc) Position(offset int) Position { return d.lines().Position(offset) }

// Raw returns a node's text.
func (d *Doc) Raw(n *Node) []byte { return d.Data[n.Start:n.End] }

// Errorf returns an error at a node.
func (d *Doc) Errorf(n *Node, format string, args ...any) *Error {
	return d.errorAt(n.Start, fmt.Sprintf(format, args...))
}

// Decode unmarshals a node into v. A value of the wrong type is an [*Error] at that value.
func (d *Doc) Decode(n *Node, v any) error {
	raw := d.Raw(n)
	if len(d.Flaws) > 0 {
		raw, _ = hujson.Standardize(bytes.Clone(raw)) // it has been parsed before
	}
	err := json.Unmarshal(raw, v)
	var mismatch *json.UnmarshalTypeError
	if !errors.As(err, &mismatch) {
		return err
	}
	name := "this"
	if mismatch.Field != "" {
		key := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		name = fmt.Sprintf("%q", key)
		if member := n.Get(key); member != nil {
			n = member
		}
	}
	return d.Errorf(n, "%s has the wrong type of value (%s)", name, mismatch.Value)
}

func (d *Doc) errorAt(offset int, message string) *Error {
	return &Error{Offset: offset, Position: d.Position(offset), Message: message}
}

// scan bounds the nesting and the number of values before the recursive parser starts, and notes the flaws
// that it accepts.
func (d *Doc) scan(start int) error {
	const mostFlaws = 100
	flaw := func(offset int, what string) {
		if len(d.Flaws) < mostFlaws {
			d.Flaws = append(d.Flaws, d.errorAt(offset, "JSON allows no "+what))
		}
	}
	depth, commas, previous := 0, 0, start
	for i := start; i < len(d.Data); i++ {
		switch d.Data[i] {
		case ' ', '\t', '\r', '\n':
			continue
		case '/':
			flaw(i, "comments")
			i = commentEnd(d.Data, i)
			continue
		case '"':
			for i++; i < len(d.Data) && d.Data[i] != '"'; i++ {
				if d.Data[i] == '\\' {
					i++
				}
			}
		case ',':
			if commas++; commas >= MaxValues {
				return d.errorAt(i, fmt.Sprintf("the file is over the limit of %d values", MaxValues))
			}
		case '{', '[':
			if depth++; depth > MaxDepth {
				return d.errorAt(i, fmt.Sprintf("values are nested past the limit of %d levels", MaxDepth))
			}
		case '}', ']':
			if depth--; d.Data[previous] == ',' {
				flaw(previous, "comma after the last item")
			}
		}
		previous = i
	}
	return nil
}

// commentEnd returns the offset of the last byte of the comment that starts at i.
func commentEnd(data []byte, i int) int {
	closer := "\n"
	if bytes.HasPrefix(data[i:], []byte("/*")) {
		closer = "*/"
	}
	body := min(i+2, len(data))
	if length := bytes.Index(data[body:], []byte(closer)); length >= 0 {
		return body + length + len(closer) - 1
	}
	return len(data)
}

// syntaxError restates hujson's error, whose position is only to be had from its text.
func (d *Doc) syntaxError(err error, base int) *Error {
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column)
	offset := base
	if starts := d.lines().starts; line >= 1 && line <= len(starts) {
		offset = min(starts[line-1]+column-1, len(d.Data))
	}
	next, _ := utf8.DecodeRune(d.Data[offset:])
	cause := errors.Unwrap(err).Error()
	switch {
	case strings.Contains(cause, "unexpected EOF"):
		cause = "the file ends before all its brackets and quotes are closed"
	case strings.ContainsRune("'“”‘’", next):
		cause = `JSON text goes in straight double quotes (")`
	case strings.HasPrefix(cause, "invalid literal") && next == '"':
		cause = `this text holds a line break, a tab or a lone backslash; write \n, \t or \\`
	case strings.HasPrefix(cause, "invalid literal"):
		cause = "this is not a JSON value; text and keys go in double quotes"
	case strings.Contains(cause, "expecting ','"):
		cause = "a comma or a closing bracket is missing before this"
	}
	return d.errorAt(offset, cause)
}

func newNode(value *hujson.Value, parent *Node, base int) *Node {
	n := &Node{Start: base + value.StartOffset, End: base + value.EndOffset, Parent: parent}
	switch v := value.Value.(type) {
	case *hujson.Object:
		n.Kind = Object
		for i := range v.Members {
			member := newNode(&v.Members[i].Value, n, base)
			member.Key = newNode(&v.Members[i].Name, n, base)
			n.Children = append(n.Children, member)
		}
	case *hujson.Array:
		n.Kind = Array
		for i := range v.Elements {
			n.Children = append(n.Children, newNode(&v.Elements[i], n, base))
		}
	case hujson.Literal:
		n.Text = literalText(v)
		switch v.Kind() {
		case '"':
			n.Kind = String
		case '0':
			n.Kind = Number
		case 't', 'f':
			n.Kind = Bool
		}
	}
	return n
}

// literalText spares the many strings that have no escape a trip through encoding/json.
func literalText(literal hujson.Literal) string {
	if literal.Kind() == '"' && bytes.IndexByte(literal, '\\') < 0 && utf8.Valid(literal) {
		return string(literal[1 : len(literal)-1])
	}
	return literal.String()
}
