package pages

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// visible spells out the characters that could hide or reorder code under review.
func visible(text string) string {
	hidden := func(r rune) bool {
		if r <= unicode.MaxASCII {
			return r != '\n' && r != '\t' && unicode.IsControl(r)
		}
		return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}
	text = strings.ToValidUTF8(text, string(utf8.RuneError))
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var shown strings.Builder
	for _, r := range text {
		if hidden(r) {
			fmt.Fprintf(&shown, "⟨U+%04X⟩", r)
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// slug makes a word for an anchor, as git hosts do for a heading.
func slug(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// mapSpans converts the parts of a text that stand between backticks, and the rest, each in its own way.
func mapSpans(text string, plain, code func(string) string) string {
	spans := strings.Split(text, "`")
	if len(spans)%2 == 0 || strings.Contains(text, "``") {
		return plain(text)
	}
	for i, span := range spans {
		if i%2 == 0 {
			spans[i] = plain(span)
		} else {
			spans[i] = code(span)
		}
	}
	return strings.Join(spans, "")
}

// inCode puts each text between backticks.
func inCode(texts []string) []string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = "`" + text + "`"
	}
	return spans
}
