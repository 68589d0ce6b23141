package agenthooks

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

// Matches reports whether an agent runs a group for a value of an event, such as a tool under the name that the
// agent gives it. The event has Claude Code's name. An empty value is that of an event that takes no matcher.
func Matches(a *agents.Agent, event sdk.EventName, matcher, value string) bool {
	matchesAll := matcher == "" || matcher == "*"
	if matchesAll || value == "" || ignoresMatcher(a, event) {
		return true
	}
	names := []string{value}
	if value == agents.CodexPatch && a == &agents.Codex {
		names = append(names, "Edit", "Write")
	}
	switch {
	case a == &agents.Gemini && !event.AboutTool():
		return matcher == value
	case a == &agents.Gemini: // even a plain name is a pattern there
	case isList(matcher):
		isNamed := func(name string) bool { return slices.Contains(names, name) }
		return slices.ContainsFunc(strings.Split(matcher, "|"), isNamed)
	case a == &agents.Copilot:
		matcher = "^(?:" + matcher + ")$"
	}
	pattern, err := claude.ParseMatcher(sdk.PreToolUse, "(?:"+matcher+")")
	return err == nil && CanCompile(a, matcher) && slices.ContainsFunc(names, pattern.Matches)
}

func ignoresMatcher(a *agents.Agent, event sdk.EventName) bool {
	return a == &agents.Copilot && (event == sdk.SessionStart || event == sdk.PostToolUseFailure)
}

func isList(matcher string) bool {
	return !strings.ContainsFunc(matcher, func(r rune) bool { return strings.ContainsRune(`\.+*?()[]{}^$`, r) })
}

// CanCompile is false for a pattern that only JavaScript reads, in Codex, whose patterns are as Go's.
func CanCompile(a *agents.Agent, matcher string) bool {
	if a != &agents.Codex || matcher == "*" {
		return true
	}
	_, err := regexp.Compile(matcher)
	return err == nil
}
