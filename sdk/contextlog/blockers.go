package contextlog

import (
	"slices"
	"strings"
	"unicode"
)

// A mention is what a log says of one blocker.
type mention struct {
	text   string
	closed bool
}

// openBlockers goes from the newest word to the oldest, so that the last word on a blocker counts.
func openBlockers(standing []line, newestFirst []section) []string {
	var open []string
	settled := map[string]bool{}
	// collect reports whether the lines say that no earlier blocker is left.
	collect := func(lines []line) (allClear bool) {
		found := mentions(lines)
		for _, m := range found {
			if m.closed {
				settled[gist(m.text)], settled[gist(withoutRemark(m.text))] = true, true
			}
		}
		for _, m := range found {
			switch key := gist(m.text); {
			case meansNone(key):
				allClear = allClear || !m.closed
			case !settled[key] && key != "":
				settled[key] = true
				open = append(open, m.text)
			}
		}
		return allClear
	}
	collect(standing)
	for _, s := range newestFirst {
		if collect(s.lines) {
			break
		}
	}
	return open
}

// mentions finds the lines that are labelled ("Blocker: ..."), and the top items of the list under
// a heading or a label that stands alone.
func mentions(lines []line) []mention {
	var found []mention
	list := -1 // the line that heads the list being read, if any
	for i, l := range lines {
		if list >= 0 && endsList(lines[list], l, i == list+1) {
			list = -1
		}
		text, ticked := cutClosed(l.text)
		switch label, rest := cutLabel(text); {
		case l.level > 0:
			if isBlockersHeading(l.text) {
				list = i
			}
		case namesBlockers(label) && rest == "":
			list = i
		case namesBlockers(label) || label == "blocked on" || label == "blocked by":
			rest, closed := cutClosed(rest)
			found = append(found, mention{rest, closed || ticked})
		case namesResolution(label):
			found = append(found, mention{rest, true})
		case list < 0 || l.indent > lines[list+1].indent:
		case l.item:
			found = append(found, mention{text, ticked})
		case i == list+1 && !leadsInToItems(lines, i): // prose may be the whole list
			found = append(found, mention{text, ticked})
		}
	}
	return found
}

func leadsInToItems(lines []line, i int) bool { return i+1 < len(lines) && lines[i+1].item }

func endsList(head, l line, adjacent bool) bool {
	switch {
	case l.level > 0:
		return true
	case head.item:
		return l.indent <= head.indent
	}
	return l.isProse() && l.indent == 0 && !adjacent
}

// cutLabel splits "**Blocker:** no key" into "blocker" and "no key". A line that is a label and
// no more has no rest.
func cutLabel(text string) (label, rest string) {
	const longest = 32
	start := text[:min(len(text), longest)]
	for _, phrase := range []string{"blocked on ", "blocked by "} {
		if len(text) > len(phrase) && strings.EqualFold(text[:len(phrase)], phrase) {
			return strings.TrimSpace(phrase), text[len(phrase):]
		}
	}
	for _, separator := range []string{":", "]", " - ", "–", "—"} {
		if at := strings.Index(start, separator); at >= 0 {
			return gist(text[:at]), strings.TrimSpace(strings.TrimLeft(text[at+len(separator):], "*_:"))
		}
	}
	if len(text) < longest {
		return gist(text), ""
	}
	return "", ""
}

// cutClosed takes off a checkbox or strike-through, and reports whether the text is marked done.
func cutClosed(text string) (rest string, closed bool) {
	for _, mark := range []string{"[x]", "[X]", "✅", "~~"} {
		if rest, ok := strings.CutPrefix(text, mark); ok {
			return strings.Trim(rest, "~ "), true
		}
	}
	rest = strings.TrimPrefix(text, "[ ] ")
	if strings.Contains(rest, "~~") && strings.HasSuffix(rest, "~~") {
		return rest, true
	}
	for _, mark := range []string{"(resolved", "[resolved", "(Resolved", "[Resolved", "RESOLVED"} {
		if before, _, ok := strings.Cut(rest, mark); ok && before != "" && !strings.HasSuffix(before, "UN") {
			return before, true
		}
	}
	return rest, false
}

func isBlockersHeading(text string) bool {
	name, _, _ := strings.Cut(text, "(") // (as of 2026-03-04)
	name, _, _ = strings.Cut(strings.ToLower(name), " as of ")
	words := strings.Fields(gist(name))
	return namesBlockers(strings.Join(words, " ")) ||
		len(words) <= 4 && slices.Contains(words, "blockers") && slices.IndexFunc(words, isNotOpen) < 0
}

// isNotOpen holds for a word that makes a heading an entry's title or a list of past blockers.
func isNotOpen(word string) bool {
	return isNumber(word) || namesResolution(word) || word == "closed" || word == "past" || word == "old"
}

func namesBlockers(label string) bool {
	for _, adjective := range []string{"open ", "current ", "known ", "active ", "new ", "still "} {
		label = strings.TrimPrefix(label, adjective)
	}
	return label == "blocker" || label == "blockers" || label == "blocked"
}

func namesResolution(label string) bool {
	label = strings.TrimSuffix(strings.TrimPrefix(label, "blocker "), " blocker")
	return label == "resolved" || label == "unblocked" || label == "cleared"
}

func meansNone(gist string) bool {
	switch gist {
	case "none", "n a", "nothing", "no blockers", "none open", "none currently", "none right now":
		return true
	}
	return false
}

// withoutRemark drops how a blocker was resolved: "no key (ops sent one)" is about "no key".
func withoutRemark(text string) string {
	for _, opening := range []string{" (", "; ", " - ", " – ", " — "} {
		text, _, _ = strings.Cut(text, opening)
	}
	return text
}

// gist is text's words in lower case, by which two mentions are known to be of one blocker.
func gist(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.ToLower(strings.Join(words, " "))
}
