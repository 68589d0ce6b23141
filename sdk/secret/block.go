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
	plainBlock             // its values are as they were stored, among others that are no secrets
	secretsBlock           // it holds nothing but what was stored, so that a name need not say "secret"
	encodedBlock           // its values are in base64
)

// margin is what may indent a line, also in a diff or after a line number.
const margin = " \t\r+-0123456789"

// follow takes note of the byte c, which comes after before.
func (b *block) follow(before string, c byte) {
	switch {
	case b.kind == noBlock:
		b.open(before, c)
	case b.kind == plainBlock && (c == '\n' || c == '{') && b.open(before, c):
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

// open starts a block if the line break or brace c follows the right field, and reports whether it did.
func (b *block) open(before string, c byte) bool {
	field, ok := strings.CutSuffix(trimBlanks(strings.TrimSuffix(before, "\r")), ":")
	if !ok {
		return false
	}
	field = strings.TrimRight(field, `\"`)
	name := letter.suffixOf(tail(field, maxName))
	if name != "data" && name != "stringData" {
		return false
	}
	above := field[:len(field)-len(name)]
	kind := kindOfBlock(name, above)
	if b.kind == plainBlock && endsWithData(above) {
		kind = secretsBlock // version 2 of Vault's store keeps an entry in "data" within "data"
	}
	switch {
	case kind == noBlock:
		return false
	case c == '{':
		*b = block{kind: kind, depth: 1}
	default:
		*b = block{kind: kind, indent: len(lastLine(above)), inMargin: true}
	}
	return true
}

func endsWithData(text string) bool {
	return strings.HasSuffix(strings.TrimRight(text, " \t\r\n:{\""), "data")
}

// kindOfBlock judges by the fields above the block. kubectl prints "kind" below it, too late for a
// Writer, so a ConfigMap's values count as well if they are in base64.
func kindOfBlock(name, above string) blockKind {
	_, object, isKubernetes := cutLast(above, "apiVersion")
	kind, hasKind := kindOfObject(object)
	switch {
	case name == "stringData":
		return plainBlock
	case kind == "Secret", isKubernetes && !hasKind:
		return encodedBlock
	case strings.Contains(tail(above, 100), `"renewable":`):
		return plainBlock // vault -format=json
	case !hasKind && lastLine(above) == "":
		return plainBlock // vault -format=yaml
	}
	return noBlock
}

func kindOfObject(fields string) (kind string, ok bool) {
	_, rest, ok := strings.Cut(fields, "kind")
	return letter.prefixOf(strings.TrimLeft(rest, `\"': `)), ok
}
