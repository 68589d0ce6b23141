package source

import (
	"slices"
	"strings"
)

// concat joins values as text.
func concat(parts ...*value) *value {
	if len(parts) > maxParts {
		return madeFrom(parts...)
	}
	if len(parts) > 1 {
		addsNothing := func(v *value) bool { return v.isExact() && v.text == "" && v.absent == nil }
		parts = slices.DeleteFunc(slices.Clone(parts), addsNothing)
	}
	if len(parts) == 1 {
		return parts[0]
	}
	starts := []string{""}
	for _, part := range parts {
		var longer []string
		for _, choice := range part.each() {
			for _, start := range starts {
				if len(start) > maxTextLength {
					start = start[:maxTextLength/2] + hole
				}
				if joined := start + choice.asText(); len(longer) < maxChoices/4 {
					longer = appendNew(longer, joined)
				} else {
					longer = appendNew(longer, hole)
				}
			}
		}
		starts = longer
	}
	joined := make([]*value, len(starts))
	for i, text := range starts {
		joined[i] = madeFrom(parts...)
		joined[i].text = text
		if len(parts) == 2 && strings.TrimSpace(parts[1].text) == "" {
			joined[i].encodes = parts[0].encodes
		}
	}
	return either(joined...)
}

// inCase returns a value in upper or lower case. A field stays that field.
func (v *value) inCase(change func(string) string) *value {
	changed := v.with(transformed)
	if v.isExact() && !strings.Contains(v.text, folderMark) {
		changed.text = change(v.text)
	} else if v.choices != nil {
		changed.choices = nil
	}
	return changed
}

func joinWith(separator string, parts []*value) *value {
	var spaced []*value
	for i, part := range parts {
		if i > 0 {
			spaced = append(spaced, text(separator))
		}
		spaced = append(spaced, part)
	}
	return concat(spaced...)
}

// mapText changes the text of each of a value's choices.
func (v *value) mapText(change func(string) string) *value {
	var changed []*value
	for _, choice := range v.each() {
		c := madeFrom(choice)
		c.text = change(choice.asText())
		c.origin |= choice.origin & fromHandler
		changed = append(changed, c)
	}
	return either(changed...)
}

// format fills in the verbs of printf or of Python's %.
func format(pattern *value, args []*value) *value {
	var parts []*value
	rest := pattern.asText()
	for {
		before, after, found := strings.Cut(rest, "%")
		parts, after = append(parts, text(before)), strings.TrimLeft(after, "0123456789.-+# *")
		if !found || after == "" {
			break
		}
		rest = after[1:]
		switch {
		case after[0] == '%':
			parts = append(parts, text("%"))
		case len(args) == 0:
			parts = append(parts, unknown())
		case after[0] == 'q' || after[0] == 'd':
			parts, args = append(parts, unknown(args[0])), args[1:]
		default:
			parts, args = append(parts, args[0]), args[1:]
		}
	}
	if pattern.origin != 0 {
		return concat(parts...).with(pattern.origin &^ fromHandler)
	}
	return concat(parts...)
}

// splitAtBars splits a regular expression, or a filter of jq's, at each | that is in no bracket.
// A filter has strings too, which keep theirs.
func splitAtBars(text string, hasStrings bool) (parts []string) {
	depth, inString, start := 0, false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"' && hasStrings:
			inString = !inString
		case inString:
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == '|' && depth == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

// splitName cuts a name such as os.path.join at its last dot.
func splitName(qualified string) (owner, name string) {
	i := strings.LastIndexByte(qualified, '.')
	return qualified[:max(i, 0)], qualified[i+1:]
}
