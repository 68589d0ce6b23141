package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// maxBraces is how many unquoted braces one word may open.
	maxBraces = 256
	// longestSequence is the longest {1..n} that is spelled out. A longer one is a gap.
	longestSequence = 16
)

// braces returns the words that a{b,c} stands for, each as its parts.
func (r *reader) braces(word *syntax.Word) [][]syntax.WordPart {
	opened := 0
	for _, part := range word.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			opened += strings.Count(literal.Value, "{")
		}
	}
	if opened > maxBraces {
		r.tooDeep()
		return nil
	}
	split := *word // a loop reads the same word again
	if opened == 0 || !syntax.SplitBraces(&split) {
		return [][]syntax.WordPart{word.Parts}
	}
	return r.combinations(split.Parts)
}

func (r *reader) combinations(parts []syntax.WordPart) [][]syntax.WordPart {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		endings := [][]syntax.WordPart{{part}}
		switch part := part.(type) {
		case *syntax.BraceExp:
			endings = r.alternatives(part)
		case *syntax.Lit:
			if part.Value == "" { // it would hide a leading ~
				continue
			}
		}
		var longer [][]syntax.WordPart
		for _, word := range words {
			for _, ending := range endings {
				if !r.spend(wordCost * (1 + len(word) + len(ending))) {
					return nil
				}
				longer = append(longer, slices.Concat(word, ending))
			}
		}
		words = longer
	}
	return words
}

func (r *reader) alternatives(brace *syntax.BraceExp) [][]syntax.WordPart {
	var alternatives [][]syntax.WordPart
	if !brace.Sequence {
		for _, element := range brace.Elems {
			alternatives = append(alternatives, r.combinations(element.Parts)...)
		}
		return alternatives
	}
	from, to := brace.Elems[0].Lit(), brace.Elems[1].Lit()
	first, _ := strconv.Atoi(from)
	last, _ := strconv.Atoi(to)
	plain := len(brace.Elems) == 2 && strconv.Itoa(first) == from && strconv.Itoa(last) == to
	if !plain || first < 0 || last < first || last-first >= longestSequence {
		return [][]syntax.WordPart{{&syntax.Lit{Value: r.unknown("{" + from + ".." + to + "}")}}}
	}
	for n := range last - first + 1 {
		alternatives = append(alternatives, []syntax.WordPart{&syntax.Lit{Value: strconv.Itoa(first + n)}})
	}
	return alternatives
}
