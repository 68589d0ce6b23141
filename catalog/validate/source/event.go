package source

import (
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
)

// readStdin returns what the current process has on stdin. To drain it is to read to its end.
func (m *machine) readStdin(at Span, drain bool) *value {
	if m.streams.in != nil {
		return m.streams.in
	}
	// A function that reads only after some test most likely keeps what it has read.
	if m.flow.drained && (at != m.lastRead || m.flow.tests == m.testsAtCall) {
		m.code.Rereads = append(m.code.Rereads, at)
	}
	m.code.ReadsStdin, m.flow.drained = true, m.flow.drained || drain
	m.lastRead = at
	m.counts.input++
	return &value{text: hole, origin: ofEvent | untrusted | rawEvent | anyTool}
}

// decode returns what a text holds as JSON.
func (m *machine) decode(json *value) *value {
	m.rely(json)
	if !json.has(rawEvent) {
		if json.field != "" {
			return json // a part of the event that was encoded again
		}
		return derived(json)
	}
	m.counts.input++
	return wholeEvent()
}

func wholeEvent() *value {
	return &value{text: hole, field: ".", origin: ofEvent | untrusted | anyTool}
}

// field returns a member of a part of the event.
func (m *machine) field(of *value, key string, at Span) *value {
	if key == "" || strings.Contains(key, hole) {
		return derived(of)
	}
	v := &value{text: hole, field: strings.TrimSuffix(of.field, ".") + "." + key, origin: ofEvent | untrusted}
	m.code.Fields = append(m.code.Fields, Mark{at, v.field[1:]})
	switch v.field[1:] {
	case "hook_event_name":
		v.text, v.origin = string(m.handler.Event), given
	case "tool_name":
		v.origin = anyTool
	case "tool_input", "tool_response":
		v.origin |= anyTool
	case "cwd":
		v.origin = ofFolder
	case "session_id", "prompt_id", "tool_use_id", "agent_id", "agent_type", "transcript_path", "agent_transcript_path",
		"permission_mode", "model", "context_window", "source", "trigger", "notification_type", "stop_hook_active", "duration_ms":
		v.origin = 0 // the client's own words, which say nothing of what is being done
	}
	return v
}

// isSent reports whether a field, spelled as in a value, is or lies in one that some event has.
func isSent(field string) bool {
	top, _, _ := strings.Cut(field[1:], ".")
	return top == "" || claude.IsField(top)
}

// argument returns a process's nth argument, counted from 1.
func argument(args []*value, n int, spelled Mark) *value {
	if n <= len(args) {
		return args[n-1]
	}
	return &value{text: hole, missing: &spelled}
}

// rely notes that the code needs a value to be there.
func (m *machine) rely(v *value) {
	if v.missing != nil {
		m.code.MissingArguments = appendNew(m.code.MissingArguments, *v.missing)
	}
}

// use notes that a value goes into what the hook does.
func (m *machine) use(values ...*value) {
	for _, v := range values {
		if m.rely(v); v.has(anyTool) && !m.flow.toolKnown && !m.flow.Affirmed {
			m.code.AnyTool = true
		}
	}
}

// getenv returns a variable of the environment.
func (m *machine) getenv(name string, at Span) *value {
	if v, ok := m.exported[name]; ok {
		return v
	}
	m.code.Variables = append(m.code.Variables, Mark{at, name})
	switch {
	case isFolderVariable(name), name == "HOME":
		return text(folderMark + "{" + name + "}")
	case name == "USERPROFILE":
		return text(homeDir)
	}
	return unknown()
}

// orElse returns a value that has a default.
func orElse(v, fallback *value) *value {
	switch {
	case v.missing != nil && !fallback.empty() && !strings.HasPrefix(fallback.text, "{"):
		return fallback
	case v.exact() && v.empty():
		return fallback
	case v.exact() && v.kind == textKind, fallback.empty():
		return v
	}
	return either(v, fallback)
}

// A style is a way in which a pattern applies to a subject.
type style uint8

const (
	whole    style = iota // equality
	prefix                // a plain start
	anywhere              // a plain part
	glob
	regex
	regexAtStart
)

// match returns the result of comparing a subject with a pattern, or with any of its choices.
func (m *machine) match(subject, pattern *value, how style, at Span) *value {
	if how == whole && subject.exact() && !pattern.exact() {
		subject, pattern = pattern, subject
	}
	if result, known := compare(subject, pattern, how); known {
		return boolean(result).with((subject.origin | pattern.origin) & given)
	}
	result := unknown(subject, pattern)
	if pattern.empty() || pattern.text == "*" || pattern.kind == booleanKind || pattern.kind == numberKind {
		// This asks whether the subject is set, so it passes on any test that the subject stands for.
		truth, _ := pattern.truth()
		result.test, result.negated = subject.test, subject.negated == truth
		return result
	}
	if how != whole && subject.field != ".tool_name" && (subject.missing == nil || toolPattern(pattern.first(), how) == "") {
		m.use(subject)
	}
	switch {
	case subject.missing != nil && (slices.Contains(claude.Tools, pattern.first().text) || strings.ContainsAny(pattern.first().text, "./ ")):
		m.rely(subject) // unlike a mode such as --check, which may well be left out
	case subject.field == ".tool_name":
		result.origin, result.ofTool = matched, true
		for _, choice := range pattern.each() {
			m.code.Tools = append(m.code.Tools, Mark{at, toolPattern(choice, how)})
		}
	case subject.has(ofEvent) || pattern.has(untrusted):
		m.vetted = m.vetted || how >= glob && subject.has(untrusted) && isCharacterCheck(pattern.first().text)
		result.origin |= matched
		result.mixed = subject.has(matched) // a verdict in words, which may mean either
	}
	if subject.field == ".tool_input.command" {
		for _, choice := range pattern.each() {
			mark := Mark{at, spell(choice.asText())}
			if m.code.Patterns = append(m.code.Patterns, mark); isAnchored(mark.Text, how) {
				result.anchor = &mark
			}
		}
	}
	return result
}

// isCharacterCheck holds for a pattern that looks for the shell's special characters, or admits only plain ones.
func isCharacterCheck(pattern string) bool {
	_, class, _ := strings.Cut(pattern, "[")
	class, _, _ = strings.Cut(class, "]")
	return strings.ContainsAny(class, "&`") || strings.Contains(strings.ToLower(class), "a-z") || strings.Contains(class, `\w`)
}

// exceeds returns the result of comparing sizes. Against a real limit, that judges the event.
func exceeds(size, limit *value) *value {
	result := unknown(size, limit)
	if size.has(ofEvent) && limit.exact() && len(limit.text) > 1 {
		result.origin, result.mixed = result.origin|matched, true
	}
	return result
}

// standsForItself reports whether a pattern matches its own text and no other.
func standsForItself(pattern *value, how style) bool {
	return pattern.exact() && (how == whole || how == glob && !strings.ContainsAny(pattern.text, "*?[("))
}

// toolPattern returns the name that a pattern stands for, or "" if it may stand for several.
func toolPattern(pattern *value, how style) string {
	if standsForItself(pattern, how) {
		return pattern.text
	}
	return ""
}

func compare(subject, pattern *value, how style) (result, known bool) {
	plain := func(v *value) bool { return standsForItself(v, how) && !strings.Contains(v.text, folderMark) }
	if !plain(subject) || slices.ContainsFunc(pattern.each(), func(v *value) bool { return !plain(v) }) {
		return false, false
	}
	return slices.ContainsFunc(pattern.each(), func(v *value) bool { return v.text == subject.text }), true
}

// isAnchored reports whether a pattern names a program, and matches only at the start of the subject.
func isAnchored(pattern string, how style) bool {
	switch how {
	case regex, regexAtStart:
		rest, anchored := strings.CutPrefix(strings.TrimPrefix(pattern, "(?i)"), "^")
		for _, blank := range []string{`\s*`, `[[:space:]]*`, ` *`, `\b`, "(?:", "("} {
			rest = strings.TrimPrefix(rest, blank)
		}
		return (anchored || how == regexAtStart) && startsWithLetter(rest) && !strings.ContainsAny(pattern, ";&")
	case glob:
		return startsWithLetter(pattern) && strings.HasSuffix(pattern, "*")
	}
	return how == prefix && startsWithLetter(pattern)
}

func startsWithLetter(text string) bool { return text != "" && text[0] >= 'a' && text[0] <= 'z' }
