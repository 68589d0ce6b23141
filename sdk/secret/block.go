package secret

import "strings"

// A block is the mapping "data" of a Kubernetes Secret or of a Vault response, in YAML or JSON.
type block struct {
	kind     blockKind
	depth    int  // of braces, in JSON
	indent   int  // of the line that opened it, in YAML
	column   int  // how deep the present line is indented
	inMargin bool // the present line has had nothing but indentation
}

type blockKind int

const (
	noBlock      blockKind = iota
	plainBlock             // its values are as they were stored
	encodedBlock           // its values are in base64
)

// margin is what may indent a line, also in a diff or after a line number.
const margin = " \t\r+-0123456789"

// follow takes note of the byte c, which comes after before.
func (b *block) follow(before string, c byte) {
	switch {
	case b.kind == noBlock:
		b.open(before, c)
	case c == '\n':
		b.column, b.inMargin = 0, true
	case b.inMargin && strings.IndexByte(margin, c) >= 0:
		b.column++
	case b.inMargin && b.column <= b.indent:
		*b = block{}
	case b.depth == 1 && c == '}':
		*b = block{}
	default:
		b.inMargin = false
		if b.depth > 0 && c == '{' {
			b.depth++
		} else if b.depth > 0 && c == '}' {
			b.depth--
		}
	}
}

// open starts a block if the line break or brace c follows the right field.
func (b *block) open(before string, c byte) {
	field, ok := strings.CutSuffix(trimBlanks(strings.TrimSuffix(before, "\r")), ":")
	if !ok {
		return
	}
	field = strings.TrimRight(field, `\"`)
	name := letter.suffixOf(tail(field, maxName))
	if name != "data" && name != "stringData" {
		return
	}
	above := field[:len(field)-len(name)]
	*b = block{kind: kindOfBlock(name, above)}
	if c == '{' {
		b.depth = 1
	} else {
		b.indent, b.inMargin = len(lastLine(above)), true
	}
}

// kindOfBlock judges by the fields above the block. kubectl prints "kind" below it, too late for a
// Writer, so a ConfigMap's values count as well if they are in base64.
func kindOfBlock(name, above string) blockKind {
	object := above[max(0, strings.LastIndex(above, "apiVersion")):]
	_, kind, hasKind := strings.Cut(object, "kind")
	kind = letter.prefixOf(strings.TrimLeft(kind, `\"': `))
	switch {
	case name == "stringData":
		return plainBlock
	case kind == "Secret", !hasKind && strings.HasPrefix(object, "apiVersion"):
		return encodedBlock
	case strings.Contains(tail(above, 100), `"renewable":`), strings.HasSuffix("\n"+above, "\ndata:\n  "):
		return plainBlock // vault -format=json, and -format=yaml
	}
	return noBlock
}
