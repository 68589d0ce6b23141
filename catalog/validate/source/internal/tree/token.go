package tree

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	numberToken
	stringToken
	templateToken // inner holds strings and groups
	regexToken
	operatorToken
	groupToken // text is the opening bracket, and inner is what it encloses
)

// Tokens form a tree by their brackets, so a parser that loses its way recovers at the closing one.
type token struct {
	kind       tokenKind
	text       string
	inner      []token
	start, end int
	startsLine bool
	column     int
}

// is reports whether the token is one of some words, operators or opening brackets.
func (t token) is(texts ...string) bool {
	return (t.kind == wordToken || t.kind == operatorToken || t.kind == groupToken) && slices.Contains(texts, t.text)
}

func (t token) node(kind Kind, kids ...*Node) *Node {
	return &Node{Kind: kind, Text: t.text, Kids: kids, Start: t.start, End: t.end}
}

type lexer struct {
	src       string
	python    bool
	at        int
	lineStart int
	depth     int
	count     int
	err       *Error
}

func (l *lexer) fail(offset int, format string, args ...any) {
	if l.err == nil {
		l.err = &Error{
			Offset:    offset,
			Message:   fmt.Sprintf(format, args...),
			OverLimit: l.depth > MaxDepth || l.count > MaxTokens,
		}
	}
	l.at = len(l.src)
}

func (l *lexer) has(prefix string) bool { return strings.HasPrefix(l.src[l.at:], prefix) }

// tokens reads up to and including closer, or with 0 to the end of the source.
func (l *lexer) tokens(closer byte) (list []token) {
	opened := l.at - 1
	l.depth++
	defer func() { l.depth-- }()
	if l.depth > MaxDepth {
		l.fail(opened, "brackets nest more than %d deep", MaxDepth)
	}
	for {
		startsLine := l.skipSpace() || len(list) == 0
		if l.at >= len(l.src) {
			if closer != 0 {
				l.fail(opened, "this %c is never closed", l.src[opened])
			}
			return list
		}
		if c := l.src[l.at]; c == ')' || c == ']' || c == '}' {
			l.at++
			if c != closer {
				l.fail(l.at-1, "this %c closes nothing", c)
			}
			return list
		}
		start, column := l.at, l.at-l.lineStart
		t := l.token(list)
		t.start, t.end, t.startsLine, t.column = start, l.at, startsLine, column
		list = append(list, t)
		l.count++
		if l.count > MaxTokens {
			l.fail(start, "it is over the limit of %d tokens", MaxTokens)
		}
	}
}

// skipSpace passes over blanks and comments, and reports whether a line ended.
func (l *lexer) skipSpace() (newline bool) {
	for l.at < len(l.src) {
		switch c := l.src[l.at]; {
		case c == '\n':
			l.at++
			l.lineStart, newline = l.at, true
		case c <= ' ':
			l.at++
		case l.has("\ufeff"):
			l.at += len("\ufeff")
			l.lineStart = l.at
		case l.has("\\\n"), l.has("\\\r\n"):
			l.at += strings.IndexByte(l.src[l.at:], '\n') + 1
		case l.python && c == '#', !l.python && (l.has("//") || l.has("#!")):
			comment, _, _ := strings.Cut(l.src[l.at:], "\n")
			l.at += len(comment)
		case !l.python && l.has("/*"):
			comment, _, _ := strings.Cut(l.src[l.at+2:], "*/")
			newline = newline || strings.Contains(comment, "\n")
			l.at = min(l.at+len(comment)+len("/**/"), len(l.src))
		default:
			return newline
		}
	}
	return newline
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || isDigit(c) || unicode.IsLetter(rune(c))
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// operators has the longer before the shorter.
var operators = []string{
	"===", "!==", "...", "??=", "||=", "&&=", "==", "!=", "<=", "=>", "->", "&&", "||", "??", "?.",
	"++", "--", "+=", "-=", "*=", "/=", "|=", "&=", ":=", "**", "//", "<<", ">=",
}

func (l *lexer) token(before []token) token {
	start, c := l.at, l.src[l.at]
	switch {
	case c == '(' || c == '[' || c == '{':
		l.at++
		return token{kind: groupToken, text: l.src[start:l.at], inner: l.tokens(")]}"[strings.IndexByte("([{", c)])}
	case c == '"', c == '\'', c == '`' && !l.python:
		return l.quoted("")
	case isWordByte(c):
		for l.at < len(l.src) && (isWordByte(l.src[l.at]) || (isDigit(c) && l.src[l.at] == '.')) {
			l.at++
		}
		word := l.src[start:l.at]
		if isDigit(c) {
			return token{kind: numberToken, text: word}
		}
		if l.python && len(word) <= 2 && strings.Trim(word, "rbfutRBFUT") == "" && (l.has(`"`) || l.has("'")) {
			return l.quoted(strings.ToLower(word))
		}
		return token{kind: wordToken, text: word}
	case c == '/' && !l.python && expectsOperand(before):
		if pattern, ok := l.regex(); ok {
			return token{kind: regexToken, text: pattern}
		}
	}
	for _, op := range operators {
		if op[0] == c && l.has(op) {
			l.at += len(op)
			return token{kind: operatorToken, text: op}
		}
	}
	l.at++
	return token{kind: operatorToken, text: l.src[start:l.at]}
}

// expectsOperand tells a regular expression from a division by what comes before the slash.
func expectsOperand(before []token) bool {
	if len(before) == 0 {
		return true
	}
	last := before[len(before)-1]
	if last.is("(") {
		return len(before) > 1 && before[len(before)-2].is("if", "while", "for")
	}
	isOperator := last.kind == operatorToken && !last.is("++", "--")
	return isOperator ||
		last.is("{", "return", "typeof", "case", "in", "of", "else", "void", "throw", "await", "yield")
}
