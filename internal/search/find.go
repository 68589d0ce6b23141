package search

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Hit is a document that has some of a query's words.
type Hit struct {
	// Document is its position among those that the index was made from.
	Document int
	// IsNamed is set when the query is the document's name, and HasAll when no word is lacking.
	IsNamed, HasAll bool

	score int
}

// How much a document's word counts, by how close it is to the one that was typed.
const (
	same      = 10
	sameStem  = 8
	synonym   = 5
	sameStart = 3
	// A guess counts only where a word has none of the above in any document.
	guess = 1
)

// The fewest letters from which the start of a word is more than a guess, and a slip is looked for.
const shortestStart, shortestSlip = 3, 5

// Find returns the documents that have any of a query's words, the best first. Of a line that has a
// name in brackets, as a finding does, only that name is looked for.
func (x *Index) Find(query string) []Hit {
	if name := bracketed().FindStringSubmatch(query); name != nil {
		query = name[1]
	}
	typed := wordsOf(query)
	words := withoutFillers(typed)
	if len(words) == 0 {
		words = typed
	}

	scores, found := make([]int, len(x.names)), make([]int, len(x.names))
	for _, word := range words {
		for document, score := range x.scores(x.words, x.wordsLike(word)) {
			scores[document] += score
			found[document] += min(score, 1)
		}
	}
	for _, pair := range pairsOf(words) {
		for document, score := range x.scores(x.pairs, map[string]int{pair: same}) {
			scores[document] += score
		}
	}

	var hits []Hit
	for document, score := range scores {
		if score > 0 {
			isNamed := x.names[document] == strings.Join(typed, " ")
			hits = append(hits, Hit{document, isNamed, found[document] == len(words), score})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.rank(), a.rank()) })
	return hits
}

func (h Hit) rank() int {
	const aboveAll = 1 << 30
	if h.IsNamed {
		return aboveAll
	}
	return h.score
}

// wordsLike returns the words of the index that a typed one may mean, each with how close it is.
func (x *Index) wordsLike(typed string) map[string]int {
	own, length := stem(typed), utf8.RuneCountInString(typed)
	synonyms := synonymsOf(own)
	likely, guesses := map[string]int{}, map[string]int{}
	for word := range x.words {
		switch other := stem(word); {
		case word == typed:
			likely[word] = same
		case other == own:
			likely[word] = sameStem
		case slices.Contains(synonyms, other):
			likely[word] = synonym
		case length >= shortestStart && strings.HasPrefix(word, typed):
			likely[word] = sameStart
		case strings.HasPrefix(word, typed):
			guesses[word] = sameStart
		case strings.Contains(word, typed), length >= shortestSlip && isOneSlip(typed, word):
			guesses[word] = guess
		}
	}
	if len(likely) == 0 {
		return guesses
	}
	return likely
}

// synonymsOf returns the stems of the words that stand in for one with this stem.
func synonymsOf(own string) []string {
	var synonyms []string
	for _, group := range english.Synonyms {
		stems := make([]string, len(group))
		for i, word := range group {
			stems[i] = stem(word)
		}
		if slices.Contains(stems, own) {
			synonyms = append(synonyms, stems...)
		}
	}
	return synonyms
}

// scores returns what the best of some terms counts for in each document. The fewer documents have
// one, the more it counts.
func (x *Index) scores(mentions map[string][]mention, terms map[string]int) []int {
	own, having := make([]int, len(x.names)), 0
	for term, closeness := range terms {
		for _, m := range mentions[term] {
			if own[m.document] == 0 {
				having++
			}
			own[m.document] = max(own[m.document], int(m.weight)*closeness)
		}
	}
	rarity := bits.Len(uint(len(own) / max(having, 1)))
	scores := make([]int, len(own))
	for document, score := range own {
		// The factors put a part's word at two thirds of the document's own.
		score *= 3
		for _, part := range x.parts[document] {
			score = max(score, 2*own[part])
		}
		scores[document] = score * rarity
	}
	return scores
}
