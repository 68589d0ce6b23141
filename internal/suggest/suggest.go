// Package suggest finds the name that someone meant to type.
package suggest

import (
	"fmt"
	"strings"
)

// Closest returns the choice that a name is a near miss of: one that differs only in case or
// separators, or by a slip or two of the fingers. Short names get less leeway.
func Closest[S ~string](name S, choices []S) (S, bool) {
	typed := fold(string(name))
	var best S
	leeway := min(len(typed)/4, 2)
	found := false
	for _, choice := range choices {
		candidate := fold(string(choice))
		if max(len(typed)-len(candidate), len(candidate)-len(typed)) > leeway {
			continue
		}
		if d := distance(typed, candidate); d <= leeway {
			best, found, leeway = choice, true, d-1
		}
	}
	return best, found
}

// Hint returns a sentence fragment for an error about an unknown name: the near miss if there is
// one, and otherwise the choices.
func Hint[S ~string](name S, choices []S) string {
	if closest, ok := Closest(name, choices); ok {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return Choices(choices)
}

// Choices lists the valid names, or the first of very many.
func Choices[S ~string](choices []S) string {
	const most = 40
	if len(choices) == 0 {
		return "there are none to choose from"
	}
	var names []string
	for _, choice := range choices[:min(len(choices), most)] {
		names = append(names, string(choice))
	}
	if len(choices) > most {
		names = append(names, fmt.Sprintf("and %d more", len(choices)-most))
	}
	return "choose from " + strings.Join(names, ", ")
}

func fold(name string) []rune {
	var folded []rune
	for _, r := range strings.ToLower(name) {
		if !strings.ContainsRune("-_ ", r) {
			folded = append(folded, r)
		}
	}
	return folded
}

// distance counts the insertions, deletions, replacements and swaps of neighbours between a and b.
func distance(a, b []rune) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range current {
		current[j] = j
	}
	for i := range a {
		older, previous, current = previous, current, older
		current[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			current[j+1] = min(replace, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
	}
	return current[len(b)]
}
