// Package search finds documents by their words, and ranks them.
//
// [New] weighs every word of every document, and [Index.Find] adds up the weights of a query's words.
// The site's find.js is Find for the browser. It reads the index as JSON, and all figures are whole
// numbers, so that both give the same order.
package search

import (
	"encoding/json"
	"math/bits"
	"slices"
	"strings"

	"github.com/rba/rba/internal/parallel"
)

// A Document is something to be found.
type Document struct {
	Name string
	// Parts are the positions of other documents, whose words count for this one too, though less.
	Parts []int
	// Fields returns its text. It is called once, so that a large catalog's text is never in memory whole.
	Fields func() []Field
}

// A Field is the text in one place of a document.
type Field struct {
	Place Place
	Text  string
}

// A Place is a kind of field, such as a description.
type Place struct {
	// Title tells a reader where a word was found. It is empty for a place that the results show.
	Title string
	// Weight is what a word counts for here.
	Weight int
	// IsLong is set for pages of text, in which pairs of words are too many to keep.
	IsLong bool
}

// An Index is the words of some documents.
type Index struct {
	// names are the documents' names as words, with spaces between.
	names []string
	parts [][]int
	// words has each word, and pairs the stems of each two neighbours.
	words, pairs map[string][]mention
	// titles are those of the places.
	titles []string
}

// A mention is what a word counts for in one document, and where it counts most.
type mention struct{ document, weight, title int32 }

// New reads documents. Results name them by their positions.
func New(documents []Document) *Index {
	const batch = 500
	x := &Index{names: []string{}, words: map[string][]mention{}, pairs: map[string][]mention{}}
	for some := range slices.Chunk(documents, batch) {
		for i, tally := range parallel.Map(some, weigh) {
			for _, title := range tally.titles {
				if !slices.Contains(x.titles, title) {
					x.titles = append(x.titles, title)
				}
			}
			x.add(x.words, tally.words)
			x.add(x.pairs, tally.pairs)
			x.names = append(x.names, strings.Join(wordsOf(some[i].Name), " "))
			x.parts = append(x.parts, some[i].Parts)
		}
	}
	return x
}

// add records the words or pairs of the next document.
func (x *Index) add(mentions map[string][]mention, weights map[string]weight) {
	for term, w := range weights {
		if _, known := mentions[term]; !known {
			term = strings.Clone(term) // or it would keep the document's text alive
		}
		title := slices.Index(x.titles, w.best.Title)
		mentions[term] = append(mentions[term], mention{int32(len(x.names)), int32(w.total), int32(title)})
	}
}

type tally struct {
	words, pairs map[string]weight
	titles       []string
}

type weight struct {
	total int
	best  Place
}

func weigh(d Document) tally {
	t := tally{words: map[string]weight{}, pairs: map[string]weight{}}
	for _, field := range d.Fields() {
		words := wordsOf(field.Text)
		count(t.words, words, field.Place)
		if !field.Place.IsLong {
			count(t.pairs, pairsOf(withoutFillers(words)), field.Place)
		}
		t.titles = append(t.titles, field.Place.Title)
	}
	return t
}

// count adds the terms of one field. Each doubling of a term adds half of what its first use counts for.
func count(weights map[string]weight, terms []string, place Place) {
	uses := map[string]uint{}
	for _, term := range terms {
		uses[term]++
	}
	for term, n := range uses {
		w := weights[term]
		w.total += place.Weight * (1 + bits.Len(n)) / 2
		if place.Weight > w.best.Weight {
			w.best = place
		}
		weights[term] = w
	}
}

// MarshalJSON returns the index as find.js reads it. A mention is three numbers in a row: how far its
// document is from the previous one's, its weight, and its title.
func (x *Index) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Language language           `json:"language"`
		Names    []string           `json:"names"`
		Parts    [][]int            `json:"parts"`
		Titles   []string           `json:"titles"`
		Words    map[string][]int32 `json:"words"`
		Pairs    map[string][]int32 `json:"pairs"`
	}{english, x.names, x.parts, x.titles, flatten(x.words), flatten(x.pairs)})
}

func flatten(mentions map[string][]mention) map[string][]int32 {
	flat := make(map[string][]int32, len(mentions))
	for term, list := range mentions {
		numbers, previous := make([]int32, 0, 3*len(list)), int32(0)
		for _, m := range list {
			numbers, previous = append(numbers, m.document-previous, m.weight, m.title), m.document
		}
		flat[term] = numbers
	}
	return flat
}
