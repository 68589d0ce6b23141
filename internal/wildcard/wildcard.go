// Package wildcard matches the patterns in hooks' options.
package wildcard

import "strings"

// star is how a pattern spells a * that stands for itself.
const star = "[*]"

// Match reports whether text fits a pattern in which * stands for anything, slashes included, and
// [*] for a star.
func Match(pattern, text string) bool {
	pieces := split(pattern)
	if len(pieces) == 1 {
		return pieces[0] == text
	}
	text, ok := strings.CutPrefix(text, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if ok {
			_, text, ok = strings.Cut(text, piece)
		}
	}
	return ok && strings.HasSuffix(text, pieces[len(pieces)-1])
}

// split returns the plain texts between a pattern's wildcards.
func split(pattern string) []string {
	var pieces []string
	for i, part := range strings.Split(pattern, star) {
		more := strings.Split(part, "*")
		if i > 0 {
			pieces[len(pieces)-1] += "*" + more[0]
			more = more[1:]
		}
		pieces = append(pieces, more...)
	}
	return pieces
}

// Quote returns a pattern that only the text fits.
func Quote(text string) string { return strings.ReplaceAll(text, "*", star) }
