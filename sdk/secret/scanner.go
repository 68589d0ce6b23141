package secret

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
		if !s.mayStartSecret() {
			s.follow()
			s.pos++
			continue
		}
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

// mayStartSecret rules out at one look the many places where no matcher could find anything.
func (s *scanner) mayStartSecret() bool {
	c := s.text[s.pos]
	switch {
	case c <= ' ':
		return false
	case s.known.starts[c], s.keyPaused, s.source != anyText, s.mayStartSlice():
		return true
	case s.pos > 0 && s.text[s.pos-1] == ':', s.mayStartValue():
		return true
	case s.pos > 0 && (mayPrecedePassword(s.text[s.pos-1]) || alnum.has(s.text[s.pos-1])):
		return !s.isShort(tokenSpelling, shortestPassword)
	}
	return !s.isShort(tokenSpelling, shortestToken)
}

// match prefers the longer of a known value and a secret that its form gives away.
func (s *scanner) match() (Match, bool) {
	m, ok := s.matchByForm()
	known, isKnown := s.knownValue()
	if !isKnown {
		known, isKnown = s.sliceOfValue()
	}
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
