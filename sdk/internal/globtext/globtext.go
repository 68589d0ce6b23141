// Package globtext makes patterns with *, ? and [ ] out of text and plain regular expressions.
package globtext

import "strings"

// Escape returns a pattern that matches only the text.
func Escape(text string) string {
	var pattern strings.Builder
	for _, b := range []byte(text) {
		if strings.IndexByte(`*?[\`, b) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(b)
	}
	return pattern.String()
}

// PlainText returns what a regular expression matches, if that is one text. A dot is taken as a dot.
func PlainText(expression string) (string, bool) {
	var text strings.Builder
	for i := 0; i < len(expression); i++ {
		b := expression[i]
		if b == '\\' && i+1 < len(expression) && strings.IndexByte(`.*[]/^$\-`, expression[i+1]) >= 0 {
			i++
		} else if strings.IndexByte(`\*[^$+?|(){}`, b) >= 0 {
			return "", false
		}
		text.WriteByte(expression[i])
	}
	return text.String(), true
}

// FromSearch returns patterns of which a whole line fits one where a regular expression is found in
// it. It reads the plain ones that names are picked with, such as \.(png|jpg)$, and no others.
func FromSearch(expression string) ([]string, bool) {
	before, group, hasGroup := strings.Cut(expression, "(")
	group, after, _ := strings.Cut(group, ")")
	if !hasGroup {
		before, group = "", expression
	}
	var patterns []string
	for alternative := range strings.SplitSeq(group, "|") {
		pattern, ok := fromAlternative(before + alternative + after)
		if !ok {
			return nil, false
		}
		patterns = append(patterns, pattern)
	}
	return patterns, true
}

// fromAlternative reads text, anchors and dots.
func fromAlternative(expression string) (string, bool) {
	start, end := "*", "*"
	if rest, ok := strings.CutPrefix(expression, "^"); ok {
		start, expression = "", rest
	}
	if rest, ok := strings.CutSuffix(expression, "$"); ok {
		end, expression = "", rest
	}
	var pattern strings.Builder
	for expression != "" {
		size := 1
		if expression[0] == '\\' || strings.HasPrefix(expression, ".*") {
			size = min(2, len(expression))
		}
		switch text, isPlain := PlainText(expression[:size]); {
		case expression[:size] == ".*":
			pattern.WriteByte('*')
		case expression[0] == '.':
			pattern.WriteByte('?')
		case isPlain:
			pattern.WriteString(Escape(text))
		default:
			return "", false
		}
		expression = expression[size:]
	}
	return start + pattern.String() + end, true
}
