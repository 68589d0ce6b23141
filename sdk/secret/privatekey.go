package secret

import "strings"

const (
	keyLine = 40  // a run of base64 this long is a line of a key
	keyGap  = 160 // what may lie between two lines: PEM headers, quotes, grep's file names
)

// privateKey matches the body of a PEM or PGP private key. It needs only one
// of the BEGIN and END lines, since head, tail and grep show part of a file.
func (s *scanner) privateKey() (Match, bool) {
	label, _, closed := strings.Cut(head(s.text[s.pos+len("-----"):], 50), "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return Match{}, false
	}
	var start, end int
	switch {
	case strings.HasPrefix(label, "BEGIN "):
		start, end = keyAfter(s.text, s.pos+len(label)+2*len("-----"))
	case strings.HasPrefix(label, "END "):
		start, end = keyBefore(s.text[:s.pos], s.floor)
	}
	return Match{kindPrivateKey, start, end}, start < end
}

// keyAfter returns the extent of the key's lines that follow text[from].
func keyAfter(text string, from int) (start, end int) {
	lastRun := 0 // the end of the last run of any length, for the key's short last line
	for i := from; i < len(text) && i-max(from, end) < keyGap; {
		if strings.HasPrefix(text[i:], "-----") {
			if end > 0 {
				end = lastRun
			}
			break
		}
		if text[i] == '\\' { // an escaped line break, as in JSON
			i += 2
			continue
		}
		run := base64.prefixOf(text[i:])
		if run != "" {
			lastRun = i + len(run)
		}
		if isKeyLine(run) {
			if end == 0 {
				start = i
			}
			end = lastRun
		}
		i += max(len(run), 1)
	}
	return start, end
}

// keyBefore returns the extent of the key's lines that text ends with, none before floor.
func keyBefore(text string, floor int) (start, end int) {
	end = floor + len(strings.TrimRight(text[floor:], " \t\r\n"))
	start = end
	for i := end; i > floor && start-i < keyGap && !strings.HasSuffix(text[:i], "-----"); {
		run := base64.suffixOf(text[floor:i])
		if i -= max(len(run), 1); isKeyLine(run) {
			start = i
		}
	}
	return start, end
}

// isKeyLine asks for less than randomness, since a key's framing holds long runs of "A".
func isKeyLine(run string) bool {
	return len(run) >= keyLine && upper.occursIn(run) && lower.occursIn(run) && wordShare(run) < 0.75
}
