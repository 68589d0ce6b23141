package contextlog

import "strings"

// A line is a heading, a list item or a line of prose, without its Markdown marker.
type line struct {
	text string
	// level is 1 to 6 for a heading, else 0.
	level  int
	indent int
	item   bool
}

// scan returns the lines that say something, leaving out code, comments and rules.
func scan(text string) []line {
	lines := make([]line, 0, strings.Count(text, "\n")+1)
	afterProse := false
	text = afterFrontmatter(text)
	for text != "" {
		var raw string
		raw, text, _ = strings.Cut(text, "\n")
		l := classify(raw)
		switch {
		case l.text == "":
		case l.isProse() && (strings.HasPrefix(l.text, "```") || strings.HasPrefix(l.text, "~~~")):
			text = afterFence(l.text, text)
		case l.isProse() && strings.HasPrefix(l.text, "<!--"):
			text = afterComment(l.text, text)
		case l.isProse() && strings.Trim(l.text, "=-*_") == "":
			if afterProse {
				underline(&lines[len(lines)-1], l.text)
			}
		default:
			lines = append(lines, l)
			afterProse = l.isProse() && l.indent == 0
			continue
		}
		afterProse = false
	}
	return lines
}

// afterFrontmatter skips a block whose last field would else read as an underlined heading.
func afterFrontmatter(text string) string {
	rest, opened := strings.CutPrefix(text, "---\n")
	fields, body, closed := strings.Cut(rest, "\n---")
	if !opened || !closed || strings.Contains("\n"+fields, "\n#") {
		return text
	}
	return body
}

func (l line) isProse() bool { return l.level == 0 && !l.item }

func classify(raw string) line {
	text := strings.TrimSpace(raw)
	margin := raw[:strings.Index(raw, text)]
	l := line{text: text, indent: len(margin) + 3*strings.Count(margin, "\t")}
	if title := strings.TrimLeft(text, "#"); title != text && l.indent < 4 {
		// "##2026-03-04" is a heading with a slip, but "#42 is fixed" is prose.
		if level := len(text) - len(title); level <= 6 && (level > 1 || strings.TrimSpace(title) != title) {
			l.level, l.text = level, strings.TrimSpace(trimClosingHashes(title))
		}
	} else if item, ok := cutBullet(text); ok {
		l.item, l.text = true, item
	}
	return l
}

func trimClosingHashes(title string) string {
	if trimmed := strings.TrimRight(title, "#"); strings.HasSuffix(trimmed, " ") {
		return trimmed
	}
	return title
}

func cutBullet(text string) (item string, ok bool) {
	markers := []string{"-", "*", "+", "•", "–"}
	rest := strings.TrimLeft(text, "0123456789")
	if rest != text {
		markers = []string{".", ")"}
	}
	for _, marker := range markers {
		if after, ok := strings.CutPrefix(rest, marker); ok {
			item = strings.TrimSpace(after)
			return item, item != after
		}
	}
	return "", false
}

// underline makes a heading of the line above a row of = or -.
func underline(above *line, row string) {
	switch row[0] {
	case '=':
		above.level = 1
	case '-':
		above.level = 2
	}
}

// afterFence skips a block of code. One that was never closed hides nothing, so that a slip in an
// old entry does not cost all later ones.
func afterFence(opening, text string) string {
	info := strings.TrimLeft(opening, opening[:1])
	fence := opening[:len(opening)-len(info)]
	if strings.Contains(info, fence) { // code within a line
		return text
	}
	return skipPast(text, func(l string) bool {
		return strings.HasPrefix(l, fence) && strings.Trim(l, fence[:1]) == ""
	})
}

func afterComment(opening, text string) string {
	closes := func(l string) bool { return strings.Contains(l, "-->") }
	if closes(opening) {
		return text
	}
	return skipPast(text, closes)
}

// maxBlockLines is how far the end of a block is sought, which keeps unclosed ones cheap.
const maxBlockLines = 500

func skipPast(text string, closes func(line string) bool) string {
	for n, rest := 0, text; rest != "" && n < maxBlockLines; n++ {
		var l string
		if l, rest, _ = strings.Cut(rest, "\n"); closes(strings.TrimSpace(l)) {
			return rest
		}
	}
	return text
}
