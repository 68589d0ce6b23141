package secret

import "strings"

// before returns as much of the text before pos as a matcher may see.
func (s *scanner) before() string { return tail(s.text[:s.pos], reach) }

// reaches notes that a matcher has looked at the byte at offset, or wished to.
func (s *scanner) reaches(offset int) {
	if offset >= len(s.text) && s.unfinished {
		s.starved = true
	}
}

// peek returns the byte at offset, or "" past the end.
func (s *scanner) peek(offset int) string {
	s.reaches(offset)
	return head(s.text[offset:], 1)
}

func (s *scanner) at(offset int, prefix string) bool {
	rest := s.text[offset:]
	if len(rest) < len(prefix) && strings.HasPrefix(prefix, rest) {
		s.reaches(len(s.text))
	}
	return strings.HasPrefix(rest, prefix)
}

// run returns the bytes at offset that are spelled in the alphabet, up to a limit.
func (s *scanner) run(offset int, a alphabet, limit int) string {
	run := a.prefixOf(head(s.text[offset:], limit))
	s.reaches(offset + len(run))
	return run
}

// until returns the bytes from offset to the first of stops or the line's end, up to a limit.
func (s *scanner) until(offset int, stops string, limit int) string {
	rest := head(s.text[offset:], limit)
	n := 0
	for n < len(rest) && !endsLine(rest[n]) && strings.IndexByte(stops, rest[n]) < 0 {
		n++
	}
	s.reaches(offset + n)
	return rest[:n]
}

// isShort reports whether fewer than n bytes of the alphabet stand at pos, whatever follows. It never waits.
func (s *scanner) isShort(a alphabet, n int) bool {
	length := len(a.prefixOf(head(s.text[s.pos:], n)))
	return length < n && s.pos+length < len(s.text)
}
