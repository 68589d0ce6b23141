package source

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/catalog/claude"
)

// This file reads the text of patterns: what they admit, where they are anchored, and which fields they name.

// isCharacterCheck holds for a pattern that looks for the shell's special characters, or admits only plain ones.
func isCharacterCheck(pattern string) bool {
	_, class, _ := strings.Cut(pattern, "[")
	class, _, _ = strings.Cut(strings.ToLower(class), "]")
	return strings.ContainsAny(class, "&`") || strings.Contains(class, "a-z") || strings.Contains(class, `\w`)
}

// isFormCheck holds for a pattern that asks only whether a whole text keeps to one class of characters.
func isFormCheck(pattern *value) bool {
	before, rest, _ := strings.Cut(pattern.text, "[")
	class, after, _ := strings.Cut(rest, "]")
	findsAnother := before == "*" && strings.HasPrefix(class, "!") && after == "*"
	admitsOnlyIt := before == "^" && !strings.HasPrefix(class, "^") && after == "+$"
	return findsAnother || admitsOnlyIt
}

// admitsAnyText holds for a regular expression that is not limited to characters that it spells out.
func admitsAnyText(pattern string) bool {
	wildcards := []string{".*", ".+", ".{", "[^", `\S`, hole}
	return slices.ContainsFunc(wildcards, func(wildcard string) bool { return strings.Contains(pattern, wildcard) })
}

// capturesAnyText is admitsAnyText for the groups in a regular expression.
func capturesAnyText(pattern string) bool {
	start, end := strings.IndexByte(pattern, '('), strings.LastIndexByte(pattern, ')')
	return strings.Contains(pattern, hole) || (0 <= start && start < end && admitsAnyText(pattern[start:end]))
}

// notePatterns notes each alternative of a pattern for the command, and returns one that is anchored, or nil.
func (m *machine) notePatterns(pattern *value, how style, at Span) (anchored *Pattern) {
	for _, choice := range pattern.each() {
		alternatives := []string{spell(choice.asText())}
		if how >= regex {
			alternatives = splitAtBars(alternatives[0], false)
		}
		for _, text := range alternatives {
			p := Pattern{Mark{at, text}, anchorOf(text, how)}
			m.code.Patterns = append(m.code.Patterns, p)
			if p.Anchor != "" && anchored == nil {
				anchored = &p
			}
		}
	}
	return anchored
}

// anchorOf returns the program that a pattern names and matches only at the start of the subject, or "".
func anchorOf(pattern string, how style) string {
	isOpenGlob := how == glob && strings.HasSuffix(pattern, "*")
	rest, anchored := pattern, how == prefix || isOpenGlob
	if how >= regex {
		rest, anchored = strings.CutPrefix(strings.TrimPrefix(pattern, "(?i)"), "^")
		for _, blank := range []string{`\s*`, `[[:space:]]*`, ` *`, `\b`, "(?:", "("} {
			rest = strings.TrimPrefix(rest, blank)
		}
		anchored = (anchored || how == regexAtStart) && !strings.ContainsAny(pattern, ";&")
	}
	if !anchored {
		return ""
	}
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLower))]
}

// fieldsNamedBy returns the fields whose keys a pattern for the event's raw JSON has.
func (m *machine) fieldsNamedBy(pattern *value, at Span) (fields []*value) {
	isKey := func(r rune) bool { return r == '_' || unicode.IsLetter(r) }
	text := pattern.firstKnown().text
	for key := range strings.FieldsFuncSeq(text, func(r rune) bool { return !isKey(r) }) {
		if !strings.Contains(text, key+`"`) && !strings.Contains(text, key+`\"`) && key != "stop_hook_active" {
			continue
		}
		if slices.Contains(m.ownFields(), key) {
			fields = append(fields, m.field(wholeEvent(), key, at))
		} else if m.handler.Event.AboutTool() && claude.IsInputField(key) {
			m.code.Fields = append(m.code.Fields, Mark{at, "tool_input." + key})
			fields = append(fields, &value{text: hole, field: ".tool_input." + key, origin: ofEvent | untrusted})
		}
	}
	return fields
}

// cut returns what a pattern takes out of some text. Out of the event's raw JSON, that is a field.
func (m *machine) cut(subject, pattern *value, at Span) *value {
	part := madeFrom(subject)
	part.origin &^= rawEvent | anyTool
	if !subject.has(rawEvent) {
		return part
	}
	fields := m.fieldsNamedBy(pattern, at)
	if len(fields) == 0 {
		return part
	}
	field := fields[len(fields)-1]
	// A pattern that has thought of escapes names the backslash. One for a missing parser is a last resort.
	if !strings.Contains(pattern.firstKnown().text, `\\`) && !m.flow.OnError && !m.flow.fallback {
		m.code.Cuts = append(m.code.Cuts, Mark{at, field.field[1:]})
	}
	return madeFrom(field)
}
