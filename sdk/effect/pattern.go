package effect

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func hasWildcard(text string) bool {
	return strings.ContainsAny(text, "*?[") || strings.Contains(text, "!(")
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

// regexpTest returns a test for a regular expression, which leaves open what Go cannot read. In a
// basic one, brackets and bars have their meaning only after a backslash.
func regexpTest(expression string, isBasic bool) func(line string) answer {
	var extended strings.Builder
	for i := 0; i < len(expression); i++ {
		escaped := expression[i] == '\\' && i+1 < len(expression)
		if escaped {
			i++
		}
		if isBasic && strings.IndexByte("(){}|+?", expression[i]) >= 0 {
			escaped = !escaped
		}
		if escaped {
			extended.WriteByte('\\')
		}
		extended.WriteByte(expression[i])
	}
	compiled, err := regexp.Compile(extended.String())
	if err != nil || strings.Contains(expression, `\<`) || strings.Contains(expression, `\>`) {
		return func(string) answer { return maybe }
	}
	return func(line string) answer { return answerOf(compiled.MatchString(line)) }
}
