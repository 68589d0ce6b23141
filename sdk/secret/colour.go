package secret

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// findInColour reads text again without its terminal colour codes, which grep and jq put between
// a name and its value, or in the middle of a token. It adds what it finds there to found.
func findInColour(text string, wary bool, found []Match) []Match {
	var plain strings.Builder
	// Each stretch between two codes starts at an offset in plain, and at one in text.
	var inPlain, inText []int
	for at := 0; at < len(text); {
		stretch, _, _ := strings.Cut(text[at:], colourStart)
		inPlain, inText = append(inPlain, plain.Len()), append(inText, at)
		plain.WriteString(stretch)
		at += len(stretch)
		at += colourLength(text[at:])
	}
	original := func(offset int) int {
		i := sort.SearchInts(inPlain, offset+1) - 1
		return inText[i] + offset - inPlain[i]
	}
	for _, m := range scan(plain.String(), wary) {
		found = append(found, Match{m.Kind, original(m.Start), original(m.End-1) + 1})
	}
	return merged(found)
}

const colourStart = "\x1b"

// colourLength returns the length of the code that s starts with: a bracket, its numbers and a final letter.
func colourLength(s string) int {
	rest := strings.TrimLeft(strings.TrimPrefix(s, colourStart), "[(0123456789;:?")
	return len(s) - len(rest) + len(letter.prefixOf(head(rest, 1)))
}

// merged sorts matches, and joins those that overlap.
func merged(found []Match) []Match {
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	var apart []Match
	for _, m := range found {
		if last := len(apart) - 1; last >= 0 && m.Start < apart[last].End {
			apart[last].End = max(apart[last].End, m.End)
		} else {
			apart = append(apart, m)
		}
	}
	return apart
}
