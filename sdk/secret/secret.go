// Package secret finds and masks credentials in text: provider tokens, private
// keys, JWTs, passwords in URLs, and random values assigned to secret-like
// names. It leaves placeholders, hashes, UUIDs and lockfiles alone.
//
// It takes time linear in the length of the text, and does no work at
// start-up. Text is taken as it stands: a secret that was encoded or split in
// two is not found. Later releases may add kinds.
package secret

import (
	"slices"
	"strings"
)

// A Match says where a secret is. It does not hold the secret, so it is safe to print.
type Match struct {
	Kind       string // such as "github-token"
	Start, End int    // byte offsets: the secret is text[Start:End]
}

// Find returns the secrets in text, in order and without overlaps.
func Find(text string) []Match { return find(text, false) }

func find(text string, wary bool) []Match {
	found := scan(text, wary)
	if strings.Contains(text, colourStart) {
		return findInColour(text, wary, found)
	}
	return found
}

func scan(text string, wary bool) []Match {
	var found []Match
	s := scanner{text: text, wary: wary, tokens: tokenIndex()}
	for s.pos < len(text) {
		m, ok := s.match()
		if !ok {
			s.pos++
			continue
		}
		found = append(found, m)
		s.pos, s.floor = m.End, m.End
	}
	return found
}

const maskStart, maskEnd = "[masked:", "]"

// Mask returns text with each secret replaced by "[masked:KIND]". A secret's
// line breaks are kept, so that line numbers still hold.
func Mask(text string) string { return replace(text, Find(text)) }

// MaskForLog is like [Mask], for text that is only kept, where a mask too many does no harm. It also
// masks what merely may be a secret: whatever stands in a password's place, and long random words.
func MaskForLog(text string) string { return replace(text, find(text, true)) }

func replace(text string, found []Match) string {
	if len(found) == 0 {
		return text
	}
	var masked strings.Builder
	done := 0
	for _, m := range found {
		masked.WriteString(text[done:m.Start] + maskStart + m.Kind + maskEnd)
		masked.WriteString(strings.Repeat("\n", strings.Count(text[m.Start:m.End], "\n")))
		done = m.End
	}
	masked.WriteString(text[done:])
	return masked.String()
}

// CountMasks returns how many of [Mask]'s replacements text holds. Text that
// holds one must not be written over its original.
func CountMasks(text string) int {
	count, known := 0, Kinds()
	for {
		var ok bool
		if _, text, ok = strings.Cut(text, maskStart); !ok {
			return count
		}
		if slices.ContainsFunc(known, func(kind string) bool {
			rest, ok := strings.CutPrefix(text, kind)
			return ok && strings.HasPrefix(rest, maskEnd)
		}) {
			count++
		}
	}
}

// The kinds that are known by their surroundings. The rest are in the table of tokens.
const (
	kindPrivateKey  = "private-key"
	kindURLPassword = "url-password"
	kindAssigned    = "secret-value"
)

// Kinds returns every value that [Match.Kind] can have, sorted.
func Kinds() []string {
	kinds := []string{kindPrivateKey, kindURLPassword, kindAssigned}
	for _, t := range tokens {
		kinds = append(kinds, t.kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// A scanner looks for a secret at one position after another. Each matcher
// either reads a bounded stretch of text or moves pos past what it has read,
// which keeps the whole linear.
type scanner struct {
	text   string
	wary   bool // doubt counts as a secret
	pos    int
	floor  int // the end of the last match; no match may start before it
	judged int // the end of the last assigned value that was no secret
	tokens *[256][]*token
}

func (s *scanner) match() (Match, bool) {
	switch c := s.text[s.pos]; {
	case c == '-' && s.at("-----"):
		return s.privateKey()
	case c == '-':
		return s.flagValue()
	case c == ':' && s.at("://"):
		return s.urlPassword()
	case c == ':' && s.at(":AA"):
		if m, ok := s.assignedValue(); ok {
			return m, true
		}
		return s.token()
	case c == ':' || c == '=' || c == '>':
		return s.assignedValue()
	case c == ' ' || c == ',':
		return s.followingValue()
	case s.wary && alnum.has(c) && startsWord(s.text, s.pos):
		start := s.pos
		if m, ok := s.token(); ok {
			return m, true
		}
		return s.randomWord(start)
	case s.tokens[c] != nil && startsWord(s.text, s.pos):
		return s.token()
	}
	return Match{}, false
}

func (s *scanner) at(prefix string) bool { return strings.HasPrefix(s.text[s.pos:], prefix) }
