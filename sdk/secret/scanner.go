package secret

import "strings"

// A source says where text comes from, and so how readily a value in it counts as a secret.
type source int

const (
	anyText     source = iota // code, prose or output: only what is plainly a secret
	logText                   // doubt counts as a secret
	secretsFile               // whatever is not plainly a harmless setting
)

const (
	reach    = 1024     // how far back a matcher may look
	maxValue = 16 << 10 // how far ahead
)

// A scanner asks at one position after another whether a secret starts there. A matcher looks back
// only through before, and ahead only through peek, at, run and until. Those note when they meet
// the end of unfinished text, and the scanner then stops to ask again later. So text gives the same
// matches in whatever pieces it comes.
//
// A matcher reads a short stretch, or notes in refused what need not be read again, which keeps
// the whole linear.
type scanner struct {
	text    string
	pos     int
	source  source
	known   *Masker
	tokens  *tokenIndex
	colours colours

	unfinished bool // more text may follow
	paused     bool // but not soon, so no matcher waits for a further line
	starved    bool // the answer at pos depends on what follows

	refused struct{ token, value, key int } // for each matcher, the end of a long run that was no secret

	keyEnd    int  // up to where a private key that has begun may go on
	keyPaused bool // a pause came in the middle of it
	block     block
	table     table

	found func(Match, label) // if set, is told of each match and of its name
}

func newScanner(known *Masker, source source) scanner {
	return scanner{known: known, source: source, tokens: indexOfTokens()}
}

// scan returns the matches from pos on, and leaves pos at the end or at the first undecided byte.
func (s *scanner) scan() (found []Match) {
	for s.skip(); s.pos < len(s.text); s.skip() {
		m, ok := s.match()
		switch {
		case s.starved:
			s.starved = false
			return found
		case ok:
			if s.found != nil {
				s.found(m, s.label())
			}
			found, s.pos = append(found, m), m.End
		default:
			s.follow()
			s.pos++
		}
	}
	return found
}

// skip passes what concerns no matcher, which is most of any text: spaces, and all but the start of a word.
func (s *scanner) skip() {
	if s.block.kind != noBlock {
		return
	}
	text, i, starts := s.text, s.pos, &s.known.starts
	for end := min(len(text), s.colours.nextChange(i)); i < end; i++ {
		c := text[i]
		if c == ' ' || c == '\t' {
			continue
		}
		isFollowed := c == '\n' || c == '{' || c == '-'
		if isFollowed || starts[c] || !endsInWord(text[:i]) {
			break
		}
	}
	s.pos = i
}

// endsInWord reports whether text surely ends with a letter or digit of a word, and not of an escape,
// a colour or a flag.
func endsInWord(text string) bool {
	n := len(text)
	switch {
	case n < 3 || !alnum.has(text[n-1]) || text[n-3] == '%':
		return false
	case text[n-1] == 'm':
		return letter.has(text[n-2])
	}
	return text[n-2] != '\\' && text[n-2] != '-'
}

// match prefers the longer of a known value and a secret that its form gives away.
func (s *scanner) match() (Match, bool) {
	if s.text[s.pos] <= ' ' {
		return Match{}, false
	}
	m, ok := s.matchByForm()
	known, isKnown := s.knownValue()
	switch {
	case !isKnown:
		return m, ok
	case !ok:
		return known, true
	}
	m.End, m.Name = max(m.End, known.End), known.Name
	return m, true
}

// matchByForm starts with the matchers that can name a secret's kind best.
func (s *scanner) matchByForm() (Match, bool) {
	if !s.startsWord() {
		return s.attachedArgument()
	}
	if !s.isShort(tokenSpelling, shortestToken) {
		if m, ok := s.token(); ok {
			return m, true
		}
	}
	if m, ok := s.privateKey(); ok {
		return m, true
	}
	if m, ok := s.urlPassword(); ok {
		return m, true
	}
	if m, ok := s.assignedValue(); ok {
		return m, true
	}
	if m, ok := s.passwordArgument(); ok {
		return m, true
	}
	return s.randomWord()
}

// follow keeps track of the structures that span lines, as the scanner passes the byte at pos.
func (s *scanner) follow() {
	c := s.text[s.pos]
	if s.block.kind != noBlock || c == '\n' || c == '{' {
		s.block.follow(s.before(), c)
	}
	if c == '\n' {
		s.table.follow(s.before())
	}
	if c == '-' {
		s.followDash()
	}
}

// forget drops the first n bytes of the text, and returns how many they were with their colours.
func (s *scanner) forget(n int) int {
	s.text = s.text[n:]
	for _, offset := range [...]*int{&s.pos, &s.refused.token, &s.refused.value, &s.refused.key, &s.keyEnd} {
		*offset = max(*offset-n, 0)
	}
	return s.colours.forget(n)
}

// matched makes a match of value, which stands at pos, unless it is empty.
func (s *scanner) matched(kind, value string) (Match, bool) {
	return Match{Kind: kind, Start: s.pos, End: s.pos + len(value)}, value != ""
}

// refuse notes that a matcher need not start again within the n bytes at pos.
func (s *scanner) refuse(until *int, n int) {
	if !s.starved {
		*until = s.pos + n
	}
}

// startsWord reports whether no letter or digit comes before pos. One that ends an escape such as
// \n or %20 does not count, nor does one of another colour.
func (s *scanner) startsWord() bool {
	text, i := s.text, s.pos
	switch {
	case i == 0 || !alnum.has(text[i-1]):
		return true
	case i >= 2 && text[i-2] == '\\', i >= 3 && text[i-3] == '%':
		return true
	}
	return (text[i-1] == 'm' && endsColour(tail(text[:i-1], longestColour))) || s.colours.nextChange(i) == i
}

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

func endsLine(c byte) bool { return c == '\n' || c == '\r' || c == 0 }

// lastLine returns what follows the last line break of text.
func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }
