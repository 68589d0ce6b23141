package install

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// matchedKinds are the components whose names an event's matcher tests.
var matchedKinds = map[sdk.EventName][]claude.ComponentKind{
	sdk.SubagentStart:       {claude.Agents},
	sdk.SubagentStop:        {claude.Agents},
	sdk.UserPromptExpansion: {claude.Skills, claude.Commands},
}

// rewriteHandler gives the components that a handler names, or that its matcher selects, their flat names.
func (n flatNames) rewriteHandler(r claude.Registration) claude.Registration {
	h := &r.Handler
	h.Command, h.Prompt, h.If, h.Args = n.rewrite(h.Command), n.rewrite(h.Prompt), n.rewrite(h.If), slices.Clone(h.Args)
	for i, arg := range h.Args {
		h.Args[i] = n.rewrite(arg)
	}
	if kinds := matchedKinds[r.Event]; kinds != nil {
		r.Matcher = n.rewriteMatcher(r.Event, kinds, r.Matcher)
	}
	return r
}

// rewriteMatcher asks which scoped names a matcher selects, and makes it select the flat ones. Taking
// the prefix off would not do: kit:.* would then select everything, and kit:review also preview.
func (n flatNames) rewriteMatcher(event sdk.EventName, kinds []claude.ComponentKind, text string) string {
	matcher, err := claude.ParseMatcher(event, text)
	if err != nil || matcher.Pattern == nil { // a list of exact names cannot hold a colon
		return text
	}
	var selected []string
	alternatives := alternativesOf(text)
	for _, prefix := range sortedKeys(n) {
		if !strings.Contains(text, prefix) {
			continue
		}
		for _, name := range n[prefix] {
			if slices.Contains(kinds, name.kind) && matcher.Matches(prefix+":"+name.scoped) && !matcher.Matches(name.flat) {
				selected = append(selected, regexp.QuoteMeta(name.flat))
			}
		}
		alternatives = slices.DeleteFunc(alternatives, func(alternative string) bool {
			return strings.HasPrefix(strings.TrimPrefix(alternative, "^"), prefix+":")
		})
	}
	if len(selected) == 0 {
		return text
	}
	return strings.Join(append(alternatives, "^("+strings.Join(sortedSet(selected), "|")+")$"), "|")
}

// alternativesOf splits a regular expression at each bar that is outside brackets.
func alternativesOf(pattern string) []string {
	var alternatives []string
	start, depth := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '|':
			if depth == 0 {
				alternatives, start = append(alternatives, pattern[start:i]), i+1
			}
		}
	}
	return append(alternatives, pattern[start:])
}
