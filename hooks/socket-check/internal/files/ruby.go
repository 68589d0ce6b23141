package files

import (
	"cmp"
	"strings"
)

// A Statement is a line of a Gemfile or a gemspec, read as a call of a method.
type Statement struct {
	// Method has no receiver: add_dependency for spec.add_dependency.
	Method string
	// Arguments are the quoted ones that the call starts with, and Options those with a key.
	Arguments  []string
	Options    map[string]string
	OpensBlock bool
}

// Computed stands for a value that only running Ruby would tell.
const Computed = "a source that Ruby works out"

// RubyStatement reads a line as far as that can be done without Ruby.
func RubyStatement(line string) Statement {
	line = WithoutComment(line)
	rest := strings.TrimLeft(line, "abcdefghijklmnopqrstuvwxyz_.")
	method := line[:len(line)-len(rest)]
	s := Statement{Method: method[strings.LastIndexByte(method, '.')+1:], Options: map[string]string{}}
	s.OpensBlock = strings.HasSuffix(line, " do") || strings.Contains(line, " do |")
	for _, modifier := range []string{" if ", " unless "} {
		rest, _, _ = strings.Cut(rest, modifier)
	}
	for i, part := range strings.Split(rest, ",") {
		part = strings.TrimLeft(part, "( [")
		key, value, hasKey := strings.Cut(strings.Replace(strings.TrimPrefix(part, ":"), "=>", ":", 1), ":")
		if hasKey && !strings.ContainsAny(key, `"'[`) {
			s.Options[strings.TrimSpace(key)] = cmp.Or(literal(value), Computed)
		} else if text := literal(part); text != "" && len(s.Arguments) == i {
			s.Arguments = append(s.Arguments, text)
		}
	}
	return s
}

// literal returns the string that code starts with, or "".
func literal(code string) string {
	if code = strings.TrimSpace(code); code == "" || !strings.ContainsAny(code[:1], `"'`) {
		return ""
	}
	return Quoted(code)[0]
}

// Source returns the argument of a call such as source "https://rubygems.org".
func (s Statement) Source() string {
	if len(s.Arguments) == 0 {
		return Computed
	}
	return s.Arguments[0]
}
