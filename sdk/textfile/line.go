package textfile

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes any text fit to quote in a message or a log: one line of valid UTF-8 with single
// spaces, no control characters, and at most limit bytes.
func Line(text string, limit int) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	return Clip(strings.Join(words, " "), limit)
}

// Clip shortens text to at most limit bytes, the last of which are then an ellipsis.
func Clip(text string, limit int) string {
	const ellipsis = "…"
	if len(text) <= limit {
		return text
	}
	end := max(limit-len(ellipsis), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + ellipsis
}
