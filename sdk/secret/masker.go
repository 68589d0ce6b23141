package secret

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// A Masker finds what [Find] does, and the values that it was given. The zero Masker knows
// no values. It is safe for concurrent use.
type Masker struct {
	values []Value   // sorted by their text
	starts [256]bool // the bytes with which a value starts

	generated generated
}

// NewMasker returns a Masker that knows values, and also the first eight or more bytes of one, as
// `head -c` prints them. Of a long and random value, it knows any eight letters and digits that stand alone.
// A value that ordinary text has too, such as "sunshine" or "1234", counts only in a secret's place: after
// a name such as DB_PASSWORD, or in a URL. One of over 16 KB is left out.
func NewMasker(values []Value) *Masker {
	m := new(Masker)
	for _, v := range values {
		if v.Text = strings.TrimSpace(v.Text); v.Text != "" && len(v.Text) <= maxValue {
			m.values = append(m.values, v)
			m.starts[v.Text[0]] = true
			m.generated.add(v)
		}
	}
	slices.SortStableFunc(m.values, func(a, b Value) int { return cmp.Compare(a.Text, b.Text) })
	return m
}

// Find is like the function [Find].
func (m *Masker) Find(text string) []Match {
	return m.find(text, anyText, func(_ string, found []Match) []Match { return found })
}

// Mask is like the function [Mask].
func (m *Masker) Mask(text string) string { return replace(text, m.Find(text)) }

// MaskForLog is like the function [MaskForLog].
func (m *Masker) MaskForLog(text string) string {
	return replace(text, m.find(text, logText, withPasswordArguments))
}

// find scans text without its colours. The function complete may add to what was found there.
func (m *Masker) find(text string, source source, complete func(plain string, found []Match) []Match) []Match {
	s := newScanner(m, source)
	s.text = s.colours.strip(text, false)
	return s.colours.restore(complete(s.text, s.scan()))
}

// minSlice is the shortest start of a value that gives something away.
const minSlice = 8

// knownValue matches the longest of the Masker's values at the scanner's position.
func (s *scanner) knownValue() (m Match, ok bool) {
	if !s.known.starts[s.text[s.pos]] {
		return Match{}, false
	}
	// All the candidates start with the n bytes read so far, so the shortest sorts first.
	candidates := s.known.values
	for n := 0; len(candidates) > 0; n++ {
		first := candidates[0]
		if s.givesAway(first.Text, n) {
			m, ok = Match{Kind: kindAssigned, Start: s.pos, End: s.pos + n, Name: first.Name}, true
		}
		if len(candidates[len(candidates)-1].Text) == n {
			break
		}
		candidates = continuing(candidates, n, s.peek(s.pos+n))
	}
	return m, ok
}

// continuing returns those of the sorted values that go on with next after their first n bytes.
func continuing(values []Value, n int, next string) []Value {
	if next == "" {
		return nil
	}
	from := sort.Search(len(values), func(i int) bool { return head(values[i].Text[n:], 1) >= next })
	to := sort.Search(len(values), func(i int) bool { return head(values[i].Text[n:], 1) > next })
	return values[from:to]
}

// givesAway reports whether the first n bytes of value, which stand at the scanner's position, are to be masked.
func (s *scanner) givesAway(value string, n int) bool {
	standsAlone := func() bool { return s.startsWord() && !word.occursIn(s.peek(s.pos+n)) }
	switch {
	case n == len(value) && isCommon(value):
		return s.inSecretsPlace() && standsAlone()
	case n == len(value):
		return true
	case n < minSlice || !alnum.spells(value[n-1:n+1]):
		return false // a part such as "sk_live_" is the same in everyone's key
	}
	return standsAlone() && !isCommon(value[:n])
}

func (s *scanner) inSecretsPlace() bool {
	_, inURL := urlUser(s.before())
	return inURL || isSecretName(s.label().name)
}

// isCommon reports whether value is likely to turn up in text that has nothing to do with it.
func isCommon(value string) bool {
	const shortest, longestNumber, longestWord = 6, 7, 11
	switch {
	case digit.spells(value):
		return len(value) <= longestNumber
	case (letter | dash).spells(value) && len(value) <= longestWord:
		return len(value) < shortest || wordShare(strings.ReplaceAll(value, "-", "")) == 1
	}
	return len(value) < shortest
}
