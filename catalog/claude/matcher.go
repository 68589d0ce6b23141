package claude

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/rba/rba/sdk"
)

// MaxMatcherLength is the longest regular expression, in bytes, that rba evaluates as a matcher.
const MaxMatcherLength = 4096

// A Matcher is a group's "matcher" as the client reads it. Exactly one of its fields is set.
type Matcher struct {
	// All is set when it is empty or "*", or the event ignores matchers.
	All bool
	// Names is set when it is a list of exact names.
	Names []string
	// Pattern is set when it is a JavaScript regular expression, which is not anchored.
	Pattern *regexp2.Regexp

	event sdk.EventName
}

// ParseMatcher reads a matcher of an event. The client says nothing of one that this rejects,
// and never runs its handlers.
func ParseMatcher(event sdk.EventName, text string) (Matcher, error) {
	m := Matcher{event: event}
	separators, punctuation := "|,", "_|,- "
	if event == sdk.FileChanged || event == sdk.StopFailure {
		separators, punctuation = "|", "_|"
	}
	needsPattern := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune(punctuation, r)
	}
	var err error
	switch e, known := LookupEvent(event); {
	case text == "", text == "*", known && e.MatchField == "":
		m.All = true
	case strings.ContainsFunc(text, needsPattern):
		m.Pattern, err = compileJavaScript(text)
	default:
		m.Names = []string{}
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			if name = strings.TrimSpace(name); name != "" {
				m.Names = append(m.Names, name)
			}
		}
	}
	return m, err
}

// Matches reports whether the matcher selects a value of the event's MatchField.
func (m Matcher) Matches(value string) bool {
	if m.event == sdk.FileChanged {
		value = path.Base(value)
	}
	if m.matchesName(value) {
		return true
	}
	for alias, tool := range ToolAliases {
		if m.event.AboutTool() && tool == value && m.matchesName(alias) {
			return true
		}
	}
	return false
}

func (m Matcher) matchesName(name string) bool {
	if m.Pattern != nil {
		matched, _ := m.Pattern.MatchString(name) // a pattern that runs out of time matches nothing
		return matched
	}
	return m.All || slices.Contains(m.Names, name)
}

func compileJavaScript(text string) (*regexp2.Regexp, error) {
	if len(text) > MaxMatcherLength {
		return nil, fmt.Errorf("it is over the limit of %d characters", MaxMatcherLength)
	}
	if group := foreignGroup(text); group != "" {
		return nil, fmt.Errorf("JavaScript has no %s", group)
	}
	pattern, err := regexp2.Compile(text, regexp2.ECMAScript)
	if err != nil {
		cause, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
		return nil, errors.New(cause)
	}
	pattern.MatchTimeout = 100 * time.Millisecond
	return pattern, nil
}

// foreignGroup returns the first construct, such as (?i), that regexp2 accepts and JavaScript does not.
func foreignGroup(text string) string {
	inClass := false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '[' || text[i] == ']':
			inClass = text[i] == '['
		case !inClass && strings.HasPrefix(text[i:], "(?"):
			rest := text[i+2:]
			scopedFlags := strings.HasPrefix(strings.TrimLeft(rest, "ims-"), ":")
			if !scopedFlags && strings.IndexAny(rest, "=!<") != 0 {
				return "(?" + rest[:min(len(rest), strings.IndexAny(rest+")", ")>#'(")+1)]
			}
		}
	}
	return ""
}
