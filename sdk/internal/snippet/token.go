// Package snippet finds what a short program in a scripting language does to files, or hands to a shell.
// It knows strings, comments and calls, which the usual languages write much alike.
package snippet

import (
	"slices"
	"strings"
)

// A Language is a family of syntax.
type Language int

const (
	Python Language = iota
	JavaScript
	// Ruby also stands for Perl, PHP and awk: brackets around arguments are optional, and backticks run a shell.
	Ruby
)

type kind int

const (
	identifier kind = iota
	literal
	backticks
	symbol
)

type token struct {
	kind kind
	text string
}

func (t token) is(symbols string) bool { return t.kind == symbol && strings.Contains(symbols, t.text) }

// endsExpression reports whether the token is a keyword such as the for of [f(x) for x in xs].
func (t token) endsExpression() bool {
	return t.kind == identifier && slices.Contains([]string{"for", "foreach", "if", "unless", "or", "and", "do"}, t.text)
}

func tokenize(code string, language Language) []token {
	tokens := make([]token, 0, len(code)/2) // growing it is most of the cost for a long program
	for code != "" {
		switch first := code[0]; {
		case first == ' ' || first == '\t' || first == '\r':
			code = code[1:]
		case first == '#' && language != JavaScript, strings.HasPrefix(code, "//") && language == JavaScript:
			line, _, _ := strings.Cut(code, "\n")
			code = code[len(line):]
		case strings.HasPrefix(code, "/*") && language == JavaScript:
			_, code, _ = strings.Cut(code, "*/")
		case first == '/' && language != Python && startsOperand(tokens):
			_, code = quoted(code, "/") // a regular expression
		case language == Ruby && len(code) > 1 && first == 's' && strings.Contains("/|#!", code[1:2]):
			delimiter := code[1:2] // of s/old/new/
			_, code = quoted(code[1:], delimiter)
			_, code = quotedUntil(code, delimiter)
		case first == '"' || first == '\'' || first == '`':
			t, quote := token{kind: literal}, code[:1]
			if language == Python && strings.HasPrefix(code, strings.Repeat(quote, 3)) {
				quote = code[:3]
			}
			if first == '`' && language == Ruby {
				t.kind = backticks
			}
			t.text, code = quoted(code, quote)
			tokens = append(tokens, t)
		case isNameByte(first):
			end := 1
			for end < len(code) && isNameByte(code[end]) {
				end++
			}
			beforeQuote := end < len(code) && (code[end] == '"' || code[end] == '\'')
			isPrefix := language == Python && beforeQuote && end <= 2 && strings.Trim(code[:end], "rbfu") == ""
			if !isPrefix {
				tokens = append(tokens, token{identifier, code[:end]})
			}
			code = code[end:]
		default:
			tokens, code = append(tokens, token{symbol, code[:1]}), code[1:]
		}
	}
	return tokens
}

func startsOperand(before []token) bool {
	return len(before) == 0 || before[len(before)-1].is("(,=~[!&|:;\n")
}

// quoted returns the string that code starts with, and what follows it.
func quoted(code, quote string) (text, rest string) { return quotedUntil(code[len(quote):], quote) }

func quotedUntil(code, quote string) (text, rest string) {
	var plain strings.Builder
	for i := 0; i < len(code); i++ {
		switch {
		case strings.HasPrefix(code[i:], quote):
			return plain.String(), code[i+len(quote):]
		case code[i] == '\\' && i+1 < len(code):
			i++
			if code[i] == 'n' {
				plain.WriteByte('\n')
				continue
			}
		}
		plain.WriteByte(code[i])
	}
	return plain.String(), ""
}

func isNameByte(b byte) bool {
	isLetter := ('a' <= b && b <= 'z') || ('A' <= b && b <= 'Z') || b >= 0x80
	isDigit := '0' <= b && b <= '9'
	return isLetter || isDigit || b == '_' || b == '$'
}
