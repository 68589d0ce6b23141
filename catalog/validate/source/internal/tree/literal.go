package tree

import "strings"

// maxRegexLength keeps a long line of slashes from being searched again at each one.
const maxRegexLength = 1 << 14

func (l *lexer) regex() (pattern string, ok bool) {
	inClass := false
	for i := l.at + 1; i < min(len(l.src), l.at+maxRegexLength) && l.src[i] != '\n'; i++ {
		switch c := l.src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			pattern = l.src[l.at+1 : i]
			for l.at = i + 1; l.at < len(l.src) && isWordByte(l.src[l.at]); {
				l.at++
			}
			return pattern, true
		}
	}
	return "", false
}

// quoted reads a string, a template or an f-string. The prefix is Python's, in lower case.
func (l *lexer) quoted(prefix string) token {
	start, quote := l.at, l.src[l.at:l.at+1]
	if triple := strings.Repeat(quote, 3); l.python && l.has(triple) {
		quote = triple
	}
	l.at += len(quote)
	formatted, raw := strings.ContainsAny(prefix, "ft"), strings.Contains(prefix, "r")
	var text strings.Builder
	var parts []token
	for !l.has(quote) {
		switch {
		case l.at >= len(l.src), l.has("\n") && len(quote) == 1 && quote != "`":
			l.fail(start, "this string is never closed")
			return token{kind: stringToken}
		case l.has(`\`) && l.at+1 < len(l.src) && (!formatted || !l.has(`\{`)):
			text.WriteString(l.escape(raw))
		case formatted && (l.has("{{") || l.has("}}")):
			text.WriteByte(l.src[l.at])
			l.at += 2
		case formatted && l.has("{"), quote == "`" && l.has("${"):
			parts = append(parts, token{kind: stringToken, text: text.String()}, l.interpolation())
			text.Reset()
		default:
			text.WriteByte(l.src[l.at])
			l.at++
		}
	}
	l.at += len(quote)
	last := token{kind: stringToken, text: text.String()}
	if parts == nil {
		return last
	}
	return token{kind: templateToken, inner: append(parts, last)}
}

func (l *lexer) escape(raw bool) string {
	written := l.src[l.at : l.at+2]
	if l.has("\\\r\n") {
		l.at++
	}
	l.at += 2
	if i := strings.IndexByte("nt\"'`\\$", written[1]); i >= 0 && !raw {
		return "\n\t\"'`\\$"[i : i+1]
	}
	if written[1] == '\n' || written[1] == '\r' {
		return ""
	}
	return written
}

func (l *lexer) interpolation() token {
	l.at += strings.IndexByte(l.src[l.at:], '{') + 1
	group := token{kind: groupToken, text: "(", start: l.at}
	if l.python {
		group.inner = l.formatField()
	} else {
		group.inner = l.tokens('}')
	}
	group.end = l.at
	return group
}

// formatField reads the expression in an f-string's braces, and passes over its format, which is not code.
func (l *lexer) formatField() (list []token) {
	l.depth++
	defer func() { l.depth-- }()
	if l.depth > MaxDepth {
		l.fail(l.at, "strings nest more than %d deep", MaxDepth)
	}
	for l.skipSpace(); l.at < len(l.src) && !l.has("}") && !l.has(":"); l.skipSpace() {
		start := l.at
		t := l.token(list)
		t.start, t.end = start, l.at
		list = append(list, t)
	}
	for open := 1; open > 0 && l.at < len(l.src); l.at++ {
		switch l.src[l.at] {
		case '{':
			open++
		case '}':
			open--
		}
	}
	return list
}
