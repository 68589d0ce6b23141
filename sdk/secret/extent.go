package secret

import "strings"

// wholeValue returns the value at the scanner's position as far as l's syntax lets it go, whatever it holds.
func (s *scanner) wholeValue(l label) string {
	switch {
	case l.quote != "":
		return s.quotedValue(l.quote)
	case l.sign == elementSign:
		return trimBlanks(s.until(s.pos, "<", maxValue))
	case l.sign == cellSign:
		return s.cell()
	case !l.startsLine() || l.sign == spaceSign || s.source == logText:
		return strings.TrimSuffix(s.until(s.pos, " \t;&|<>"+quotes, maxValue), `\`)
	}
	value, _, _ := strings.Cut(s.until(s.pos, "\t", maxValue), " #")
	if first, rest, _ := strings.Cut(value, " "); strings.Contains(rest, "=") {
		return first // several settings on one line
	}
	return trimBlanks(value)
}

// quotedValue returns what stands before the closing quote, or "" if the line has none.
func (s *scanner) quotedValue(quote string) string {
	for end := s.pos; end-s.pos < maxValue; {
		end += len(s.until(end, `\`+quote, maxValue))
		switch {
		case s.at(end, quote):
			return s.text[s.pos:end]
		case s.peek(end) != `\`:
			return ""
		}
		end++
		if escaped := s.peek(end); escaped == `\` || escaped == `"` {
			end++
		}
	}
	return ""
}

// endsValue reports whether l's closing quote stands at offset, or if it has none, a space or the line's end.
func (s *scanner) endsValue(l label, offset int) bool {
	if l.quote != "" {
		return s.at(offset, l.quote)
	}
	return strings.Contains(" \t\r\n\\"+quotes, s.peek(offset))
}
