package effect

import (
	"path"
	"slices"
	"strings"
)

func hasWildcard(text string) bool {
	return strings.ContainsAny(text, "*?[") || strings.Contains(text, "!(")
}

// escapeWildcards returns a pattern that matches only the text.
func escapeWildcards(text string) string {
	var pattern strings.Builder
	for _, b := range []byte(text) {
		if strings.IndexByte(`*?[\`, b) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(b)
	}
	return pattern.String()
}

// matches reports whether a text fits a pattern in which * also crosses slashes, as for find -path.
// A pattern that Go cannot read, such as one with [[:digit:]], may match anything.
func matches(pattern, text string) answer {
	if strings.Contains(pattern, "[:") {
		return maybe
	}
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "[!", "[^"), "/", "\x00")
	matched, err := path.Match(pattern, strings.ReplaceAll(text, "/", "\x00"))
	if err != nil {
		return answerOf(pattern == text)
	}
	return answerOf(matched)
}

// globMatches matches one part of a shell's glob, which may be a list such as !(a|b).
func globMatches(pattern, name string) answer {
	before, list, isList := strings.Cut(pattern, "(")
	list, after, _ := strings.Cut(list, ")")
	if !isList || !strings.ContainsAny(before[max(len(before)-1, 0):], "!@+*?") {
		return matches(pattern, name)
	}
	operator, before := before[len(before)-1], before[:len(before)-1]
	if operator != '!' && operator != '@' {
		return min(maybe, matches(before+"*"+after, name))
	}
	listed := no
	for alternative := range strings.SplitSeq(list, "|") {
		listed = max(listed, matches(before+alternative+after, name))
	}
	if operator == '@' {
		return listed
	}
	return min(matches(before+"*"+after, name), listed.not())
}

// matchesEverything reports whether a glob is one of the ways to say "all the files", or all the hidden ones.
func matchesEverything(pattern string) bool {
	all := []string{"*", "**", ".*", "*.*", ".[!.]*", ".[^.]*", ".??*", "..?*", "?*", "[!.]*", "[^.]*"}
	return slices.Contains(all, pattern) || strings.HasPrefix(pattern, "!(")
}

// plainText returns what a regular expression matches, if that is one text. A dot is taken as a dot.
func plainText(expression string) (string, bool) {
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

// searchFinds tells whether a regular expression is found in a line. It reads the plain ones that
// names are picked with, such as \.(png|jpg)$, and leaves any other open. That spares every hook
// the start-up of a library.
func searchFinds(expression, line string) answer {
	expression = strings.NewReplacer(`\|`, "|", `\(`, "(", `\)`, ")").Replace(expression)
	before, group, hasGroup := strings.Cut(expression, "(")
	group, after, _ := strings.Cut(group, ")")
	if !hasGroup {
		before, group = "", expression
	}
	found := no
	for alternative := range strings.SplitSeq(group, "|") {
		pattern, ok := asPattern(before + alternative + after)
		if !ok {
			return maybe
		}
		found = max(found, matches(pattern, line))
	}
	return found
}

// asPattern turns a regular expression of text, anchors and dots into a pattern for a whole line.
func asPattern(expression string) (string, bool) {
	pattern, end := "*", "*"
	if rest, ok := strings.CutPrefix(expression, "^"); ok {
		pattern, expression = "", rest
	}
	if rest, ok := strings.CutSuffix(expression, "$"); ok {
		end, expression = "", rest
	}
	for expression != "" {
		size := 1
		switch {
		case strings.HasPrefix(expression, ".*"):
			pattern, expression = pattern+"*", expression[2:]
			continue
		case expression[0] == '.':
			pattern, expression = pattern+"?", expression[1:]
			continue
		case expression[0] == '\\':
			size = min(2, len(expression))
		}
		text, ok := plainText(expression[:size])
		if !ok {
			return "", false
		}
		pattern, expression = pattern+escapeWildcards(text), expression[size:]
	}
	return pattern + end, true
}
