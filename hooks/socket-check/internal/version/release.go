package version

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A release is a version. One from a range may be partial: 1.2 and 1.2.x have the numbers 1 and 2.
type release struct {
	numbers  []int
	wildcard bool
	// labels are the words and numbers that follow: rc and 1 for 2.0-rc.1 or 2.0rc1.
	labels []label
}

// A label is ordered by its rank, and then by its number or its word.
type label struct {
	rank, number int
	word         string
}

// The ranks, lowest first. Semver puts numbers below words, and PEP 440 puts dev below them too.
const (
	devRank = iota
	numberRank
	wordRank
	finalRank
	postRank
)

func (d Dialect) parse(text string) (r release) {
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "v"), "+") // build metadata orders nothing
	for next := text; ; {
		rest := strings.TrimLeft(next, "0123456789")
		n, err := strconv.Atoi(next[:len(next)-len(rest)])
		if err != nil {
			break
		}
		r.numbers, text = append(r.numbers, n), rest
		var more bool
		if next, more = strings.CutPrefix(rest, "."); !more {
			break
		}
	}
	if r.wildcard = text != "" && strings.Trim(text, ".xX*") == ""; !r.wildcard {
		r.labels = d.parseLabels(text)
	}
	return r
}

func (d Dialect) parseLabels(text string) (labels []label) {
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".-_", r) }) {
		word := strings.TrimRightFunc(part, unicode.IsDigit)
		switch {
		case d == Padded && word == "dev":
			labels = append(labels, label{rank: devRank})
		case d == Padded && word == "post":
			labels = append(labels, label{rank: postRank})
		case word != "":
			labels = append(labels, label{rank: wordRank, word: word})
		}
		if n, err := strconv.Atoi(part[len(word):]); err == nil {
			labels = append(labels, label{rank: numberRank, number: n})
		}
	}
	return labels
}

func (r release) isPrerelease() bool {
	isDev := slices.Contains(r.labels, label{rank: devRank})
	return isDev || (len(r.labels) > 0 && r.labels[0].rank != postRank)
}

// compareNumbers orders two releases by their first n numbers.
func (r release) compareNumbers(other release, n int) int {
	for i := range n {
		if order := cmp.Compare(at(r.numbers, i, 0), at(other.numbers, i, 0)); order != 0 {
			return order
		}
	}
	return 0
}

func (r release) compare(other release) int {
	order := r.compareNumbers(other, max(len(r.numbers), len(other.numbers)))
	end := label{rank: finalRank}
	for i := 0; order == 0 && i < max(len(r.labels), len(other.labels)); i++ {
		a, b := at(r.labels, i, end), at(other.labels, i, end)
		order = cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.number, b.number), cmp.Compare(a.word, b.word))
		end = label{rank: devRank, number: 1} // rc comes before rc.1, but after rc.dev1
	}
	return order
}

func at[T any](list []T, i int, otherwise T) T {
	if i < len(list) {
		return list[i]
	}
	return otherwise
}
