package secret

import "strings"

const minGenerated, maxGenerated = 16, 512

// generated holds the values that are random enough for any slice of them to be known, as key[-12:] prints one.
type generated struct {
	values []Value
	// pairs has a bit for each letter or digit that follows another in some value. It rules out most words at once.
	pairs [128][2]uint64
}

func (g *generated) add(v Value) {
	if len(v.Text) < minGenerated || len(v.Text) > maxGenerated || !looksRandom(v.Text) {
		return
	}
	g.values = append(g.values, v)
	for i := 1; i < len(v.Text); i++ {
		if first, second := v.Text[i-1], v.Text[i]; alnum.has(first) && alnum.has(second) {
			g.pairs[first][second/64] |= 1 << (second % 64)
		}
	}
}

// reach returns how much of the start of a text could be a slice, by its pairs of letters.
func (g *generated) reach(text string) int {
	if len(g.values) == 0 || !alnum.has(text[0]) {
		return 0
	}
	n := 1
	for n < len(text) && alnum.has(text[n]) && g.pairs[text[n-1]][text[n]/64]&(1<<(text[n]%64)) != 0 {
		n++
	}
	return n
}

// mayStartSlice never waits.
func (s *scanner) mayStartSlice() bool {
	n := s.known.generated.reach(head(s.text[s.pos:], minSlice))
	return n == minSlice || s.pos+n == len(s.text)
}

// sliceOfValue matches a whole word that stands in a generated value.
func (s *scanner) sliceOfValue() (Match, bool) {
	if !s.startsWord() {
		return Match{}, false
	}
	n := s.known.generated.reach(head(s.text[s.pos:], maxGenerated))
	if n == 0 || word.occursIn(s.peek(s.pos+n)) || n < minSlice {
		return Match{}, false
	}
	// A number or a plain word in a token is often public, as a team's id is.
	slice := s.text[s.pos : s.pos+n]
	if digit.spells(slice) || wordShare(slice) == 1 {
		return Match{}, false
	}
	for _, v := range s.known.generated.values {
		if strings.Contains(v.Text, slice) {
			return Match{Kind: kindAssigned, Start: s.pos, End: s.pos + n, Name: v.Name}, true
		}
	}
	return Match{}, false
}
