// Package conflict reads what git leaves of a merge, a rebase or a cherry-pick that it could not finish.
package conflict

import (
	"bytes"
	"slices"
)

// markerWidth is the least length of a marker. The attribute conflict-marker-size makes them longer.
const markerWidth = 7

// markerOf returns the sign and the length of the marker that a line is, or zeros.
func markerOf(line []byte) (sign byte, width int) {
	word, _, _ := bytes.Cut(bytes.TrimRight(line, "\r\n"), []byte(" "))
	if len(word) < markerWidth || !bytes.ContainsAny(word[:1], "<|=>") || bytes.Count(word, word[:1]) != len(word) {
		return 0, 0
	}
	return word[0], len(word)
}

// FirstMarker returns the offset of the line that opens a text's first conflict, or -1.
func FirstMarker(text []byte) int {
	offset := 0
	for line := range bytes.Lines(text) {
		if sign, _ := markerOf(line); sign == '<' {
			return offset
		}
		offset += len(line)
	}
	return -1
}

// HasMarkers reports whether a text holds a conflict.
func HasMarkers(text []byte) bool { return FirstMarker(text) >= 0 }

// Split returns a text with our side of every conflict, and with theirs. It reports false if one is not closed.
func Split(text []byte) (ours, theirs []byte, ok bool) {
	const outside = '>'
	followers := map[byte]string{outside: "<", '<': "|=", '|': "=", '=': ">"}
	part, opening := byte(outside), 0
	for line := range bytes.Lines(text) {
		sign, width := markerOf(line)
		isNext := slices.Contains([]byte(followers[part]), sign)
		// A marker of another length is text, such as a conflict in the common ancestor.
		if isNext && (part == outside || width == opening) {
			part, opening = sign, width
			continue
		}
		if part == outside || part == '<' {
			ours = append(ours, line...)
		}
		if part == outside || part == '=' {
			theirs = append(theirs, line...)
		}
	}
	return ours, theirs, part == outside
}

// IsBlend reports whether each line of a text is a marker or comes from one of the versions.
func IsBlend(text []byte, versions [][]byte) bool {
	known := map[string]bool{}
	for _, version := range versions {
		for line := range bytes.Lines(version) {
			known[string(bytes.TrimRight(line, "\r\n"))] = true
		}
	}
	for line := range bytes.Lines(text) {
		if sign, _ := markerOf(line); sign == 0 && !known[string(bytes.TrimRight(line, "\r\n"))] {
			return false
		}
	}
	return true
}
