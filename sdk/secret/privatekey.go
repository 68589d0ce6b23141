package secret

import "strings"

const (
	keyLine = 40  // a run of base64 this long is a line of a key
	keyGap  = 160 // what may lie between two lines: PEM headers, quotes, grep's file names
	dashes  = "-----"
)

// followDash opens a key at the end of its BEGIN line, and closes it at any other such line.
func (s *scanner) followDash() {
	text, ok := strings.CutSuffix(s.before(), dashes[1:])
	if !ok || !upper.occursIn(tail(text, 1)) {
		return
	}
	s.keyEnd, s.keyPaused = 0, false
	if title := text[strings.LastIndexByte(text, '-')+1:]; isKeyTitle(title, "BEGIN ") {
		s.keyEnd = s.pos + keyGap
	}
}

func isKeyTitle(title, start string) bool {
	return strings.HasPrefix(title, start) && strings.Contains(title, "PRIVATE KEY")
}

// privateKey matches the body of a PEM or PGP private key. It needs only one
// of the BEGIN and END lines, since head, tail and grep show part of a file.
func (s *scanner) privateKey() (Match, bool) {
	begun := s.pos < s.keyEnd
	if begun && s.keyPaused {
		return s.lateKeyLine()
	}
	if s.isShort(base64, keyLine) || strings.HasSuffix(s.before(), `\`) {
		return Match{}, false
	}
	if !begun && !s.mayStartKeyLine() {
		return Match{}, false
	}
	first := s.run(s.pos, base64, maxValue)
	if !isKeyLine(first) || (!begun && !s.endsKeyLine(s.pos+len(first))) {
		return Match{}, false
	}
	end, closed := s.endOfKey(s.pos + len(first))
	if !begun && !closed {
		s.refuse(&s.refused.key, end-s.pos)
		return Match{}, false
	}
	if !s.starved {
		s.keyEnd, s.keyPaused = end+keyGap, s.paused && !closed
	}
	return s.matched(kindPrivateKey, s.text[s.pos:end])
}

// lateKeyLine matches a further line of a key whose first lines a Writer has passed on. It may be the short last one.
func (s *scanner) lateKeyLine() (Match, bool) {
	line := s.run(s.pos, base64, maxValue)
	if !s.endsKeyLine(s.pos+len(line)) || (len(line)%4 != 0 && !isKeyLine(line)) || s.starved {
		return Match{}, false
	}
	if line != "" {
		s.keyEnd = s.pos + len(line) + keyGap
	}
	return s.matched(kindPrivateKey, line)
}

// mayStartKeyLine reports whether a line of a key whose BEGIN was not seen may start here: after nothing but
// indentation, a line number, a quote or grep's file name.
func (s *scanner) mayStartKeyLine() bool {
	if s.pos < s.refused.key || s.isLastBeforePause(s.pos) {
		return false
	}
	before := tail(s.before(), keyGap)
	if strings.HasSuffix(before, ":") {
		return !strings.Contains(lastLine(before), " ")
	}
	before = strings.TrimRight(before, margin+quotes)
	return before == "" || strings.HasSuffix(before, "\n")
}

// isLastBeforePause reports whether offset lies in the unfinished line of a Writer that has waited long enough.
func (s *scanner) isLastBeforePause(offset int) bool {
	return s.paused && !strings.Contains(s.text[offset:], "\n")
}

func (s *scanner) endsKeyLine(offset int) bool {
	return strings.ContainsAny(s.peek(offset), "\r\n\\")
}

// endOfKey returns the end of the key whose first line ends at from, and whether its END line follows.
func (s *scanner) endOfKey(from int) (end int, closed bool) {
	end = from
	lastRun := from // the end of the last run of any length, for the key's short last line
	for i := from; i-end < keyGap && i-s.pos < maxValue; {
		if s.isLastBeforePause(i) {
			break
		}
		next := s.peek(i)
		switch {
		case next == "":
			return end, false
		case s.at(i, dashes):
			if isKeyTitle(s.until(i+len(dashes), "-", 50), "END ") {
				return lastRun, true
			}
			return end, false
		case next == `\`: // an escaped line break, as in JSON
			i += 1 + len(s.peek(i+1))
			continue
		}
		run := s.run(i, base64, maxValue)
		if run != "" {
			lastRun = i + len(run)
		}
		if isKeyLine(run) {
			end = lastRun
		}
		i += max(len(run), 1)
	}
	return end, false
}

// isKeyLine asks for less than randomness, since a key's framing holds long runs of "A".
func isKeyLine(run string) bool {
	return len(run) >= keyLine && upper.occursIn(run) && lower.occursIn(run) && wordShare(run) < 0.75
}
