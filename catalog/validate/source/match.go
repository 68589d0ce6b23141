package source

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"github.com/rba/rba/catalog/claude"
)

// A style is a way in which a pattern applies to a subject.
type style uint8

const (
	whole    style = iota // equality
	prefix                // a plain start
	suffix                // a plain end
	anywhere              // a plain part
	glob
	regex
	regexAtStart
)

// match returns the result of comparing a subject with a pattern, or with any of its choices.
func (m *machine) match(subject, pattern *value, how style, at Span) *value {
	if how == glob && !slices.ContainsFunc(pattern.each(), hasWildcard) {
		how = whole
	}
	if how == whole && subject.isConstant() && !pattern.isConstant() {
		subject, pattern = pattern, subject
	}
	asksIfSet := pattern.isEmpty() || pattern.kind == booleanKind || pattern.kind == numberKind
	if !asksIfSet {
		m.noteMatch(subject, pattern, how)
	} else if pattern.kind == numberKind && subject.absent != nil && subject.absent.Kind == Field {
		m.use(subject) // as with an exit code
	}
	if m.ignoresCase && subject.has(ofEventName) {
		subject, pattern = subject.inCase(strings.ToLower), pattern.inCase(strings.ToLower)
	}
	if result, known := compare(subject, pattern, how); known {
		if subject.isOneOfArguments() {
			return knownResult(result, subject).with(fromHandler)
		}
		return knownResult(result, subject)
	}
	result := unknown(subject, pattern)
	switch {
	case asksIfSet:
		// This passes on any test that the subject stands for.
		truth, _ := pattern.truth()
		result.test, result.negated = subject.test, subject.negated == truth
	case subject.field == ".tool_name":
		return m.matchTool(subject, pattern, how, at)
	case subject.has(rawEvent) && (how == prefix || how == suffix): // it only asks whether that is JSON
	case subject.has(rawEvent):
		result.origin |= matched | origins(m.fieldsNamedBy(pattern, at))&ofStopFlag
	case subject.has(ofEventName):
		m.code.MixesEvents = true
	case subject.isOption(pattern, how):
	case subject.field == "" && subject.has(ofEvent) && slices.ContainsFunc(pattern.each(), isFormCheck):
		result.checksCharacters = true // on a field that is not known, this most likely checks an id and judges nothing
	case subject.has(ofEvent) || pattern.has(untrusted):
		result.origin |= matched
		result.mixed = subject.has(matched) // a verdict in words, which may mean either
		if how == whole && pattern.firstKnown().isConstant() {
			result.listed = subject
		}
		result.checksCharacters = how >= glob && isCharacterCheck(pattern.firstKnown().text)
	}
	if subject.field == ".tool_input.command" && !asksIfSet {
		result.anchor = m.notePatterns(pattern, how, at)
	}
	return result
}

// noteMatch notes what a comparison shows of the inputs that the code needs.
func (m *machine) noteMatch(subject, pattern *value, how style) {
	switch {
	case subject.field == ".tool_name", subject.isOption(pattern, how):
	case how == whole:
		m.use(subject.onlyAbsence())
	default:
		m.use(subject)
	}
	if subject.has(rawEvent) && strings.Contains(pattern.firstKnown().text, "hook_event_name") {
		m.code.MixesEvents = true
	}
}

// isOption holds for an argument that is compared with a mode such as --check, which may well be left out.
func (v *value) isOption(pattern *value, how style) bool {
	if v.absent == nil || v.absent.Kind != Argument {
		return false
	}
	text := pattern.firstKnown().text
	isOfEvent := slices.Contains(claude.Tools, text) || strings.ContainsAny(text, "./ ")
	isMode := how == whole && !isOfEvent
	return isMode || strings.HasPrefix(text, "-")
}

// matchTool compares tool_name with a pattern. That fails for certain if the matcher lets no such tool through.
func (m *machine) matchTool(subject, pattern *value, how style, at Span) *value {
	result := &value{text: hole, origin: matched, test: test{ofTool: true}}
	isVerbatim := how == whole && !subject.has(transformed) && !m.ignoresCase
	for _, choice := range pattern.each() {
		name := "" // which stands for a tool that cannot be named
		if isVerbatim && choice.isExact() {
			name = choice.text
		}
		m.code.Tools = append(m.code.Tools, Mark{at, name})
		result.tools = append(result.tools, name)
	}
	if slices.Contains(result.tools, "") {
		result.tools = nil
		return result
	}
	isPossible := func(tool string) bool { return slices.Contains(m.flow.tools, tool) }
	if m.flow.tools == nil {
		return result
	}
	if slices.ContainsFunc(result.tools, isPossible) {
		result.tools = slices.DeleteFunc(result.tools, func(tool string) bool { return !isPossible(tool) })
		return result
	}
	wanted := m.absent(Input{Mark: Mark{at, result.tools[0]}, Kind: Tool})
	m.use(wanted)
	if m.assumesInputs {
		return result
	}
	return boolean(false).with(fromHandler)
}

func hasWildcard(pattern *value) bool { return strings.ContainsAny(pattern.text, "*?[(") }

// compare returns whether a subject matches, if both are known well enough.
func compare(subject, pattern *value, how style) (result, known bool) {
	if subject.choices != nil && (how == whole || subject.isOneOfArguments()) {
		mayMatch := func(choice *value) bool {
			result, known := compare(choice, pattern, how)
			return result || !known
		}
		return false, !slices.ContainsFunc(subject.choices, mayMatch)
	}
	if subject.isAbsent() && !pattern.firstKnown().isExact() {
		return false, how != whole || pattern.field == "" // nobody looks for an empty text that way
	}
	// Patterns are only tried on what decides the hook's mode. Trying them on all text would be slow.
	isWorthTrying := how == whole || subject.has(fromHandler) || subject.text == ""
	if !subject.isComparable() || !isWorthTrying {
		return false, false
	}
	known = true
	for _, choice := range pattern.each() {
		matches, ok := compareOne(subject, choice, how)
		if matches && ok {
			return true, pattern.choices == nil || subject.has(fromHandler)
		}
		known = known && (ok || subject.isAbsent())
	}
	return false, known
}

// isOneOfArguments holds for any one of several values that the handler fixes, as in a loop over the arguments.
func (v *value) isOneOfArguments() bool {
	return v.choices != nil && !slices.ContainsFunc(v.choices, func(c *value) bool { return !c.has(fromHandler) })
}

func (v *value) isComparable() bool {
	return (v.isExact() || v.isAbsent()) && !strings.Contains(v.text, folderMark)
}

func compareOne(subject, other *value, how style) (result, known bool) {
	isKnownRegex := other.kind == regexKind && !strings.Contains(other.text, hole)
	if !other.isComparable() && !isKnownRegex {
		return false, false
	}
	switch {
	case how == whole && (subject.kind == nullKind || other.kind == nullKind):
		isNull := func(v *value) bool { return v.kind == nullKind || v.text == "false" || v.isAbsent() }
		return isNull(subject) && isNull(other), true
	case how == whole && subject.kind == booleanKind:
		return strings.EqualFold(subject.text, other.text), other.kind != numberKind
	case how == whole:
		return subject.text == other.text, true
	}
	expression := asRegex(other.text, how)
	exactly, err := regexp.MatchString(expression, subject.text)
	inAnyCase, _ := regexp.MatchString("(?i)"+expression, subject.text) // flags for that are not followed
	return exactly, err == nil && exactly == inAnyCase
}

func asRegex(text string, how style) string {
	switch how {
	case prefix:
		return "^" + regexp.QuoteMeta(text)
	case suffix:
		return regexp.QuoteMeta(text) + "$"
	case anywhere:
		return regexp.QuoteMeta(text)
	case regexAtStart:
		return "^(?:" + text + ")"
	case glob:
		expression, err := pattern.Regexp(text, pattern.EntireString|pattern.ExtendedOperators)
		if err != nil {
			return "(" // which does not compile either
		}
		return expression
	}
	return text
}

// exceeds returns whether one number is above another, or with orEqual at least as large.
// Against a real limit, that judges the event.
func exceeds(size, limit *value, orEqual bool) *value {
	left, leftErr := strconv.Atoi(size.text)
	right, rightErr := strconv.Atoi(limit.text)
	areNumbers, isFixed := leftErr == nil && rightErr == nil, size.has(fromHandler) || limit.has(fromHandler)
	switch {
	case areNumbers && isFixed && orEqual:
		return knownResult(left >= right, size, limit)
	case areNumbers && isFixed:
		return knownResult(left > right, size, limit)
	}
	result := unknown(size, limit)
	const smallestLimit = 10 // a smaller number only asks whether there is anything
	if size.has(ofEvent) && rightErr == nil && right >= smallestLimit {
		result.origin |= matched
	} else if size.has(matched) {
		result.test = size.test
	}
	return result
}
