package cwdguard

import (
	"slices"
	"strings"
)

// mayWrite reports whether text that did not parse has a redirect to a file, or names a program
// that writes.
func mayWrite(text string) bool {
	words := looseWords(text)
	has := func(names ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(names, word) })
	}
	editsInPlace := has("sed", "gsed", "perl") && slices.ContainsFunc(words, isInPlaceFlag)
	if editsInPlace || has("tee", "cp", "mv", "ln", "dd", "rsync", "truncate") {
		return true
	}
	for _, after := range strings.Split(withoutQuoted(text), ">")[1:] {
		if strings.HasPrefix(after, "(") || strings.HasPrefix(after, "=") || after == "" {
			continue // >(command), a comparison, or the first half of >>
		}
		target := looseWords(strings.TrimLeft(after, "!"))
		if len(target) > 0 && !isStream(target[0]) && strings.Trim(target[0], "0123456789-") != "" {
			return true
		}
	}
	return false
}

func isStream(word string) bool {
	return slices.Contains([]string{"/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty"}, word)
}

// isInPlaceFlag knows -i alone, with a suffix, and after flags that take no value.
func isInPlaceFlag(word string) bool {
	flags, _, hasI := strings.Cut(word, "i")
	isBundle := hasI && strings.HasPrefix(flags, "-") && strings.Trim(flags[1:], "nErsuzplaw07") == ""
	return isBundle || strings.HasPrefix(word, "--in-place")
}

// mayChangeDir reports whether text that did not parse could move the statements after it.
func mayChangeDir(text string) bool {
	return slices.ContainsFunc(looseWords(text), func(word string) bool { return word == "cd" || word == "pushd" })
}

func looseWords(text string) []string {
	return strings.FieldsFunc(withoutQuoted(text), func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}`", r) })
}

// withoutQuoted puts an underscore for each quoted string, and for zsh's <->, which matches a number.
func withoutQuoted(text string) string {
	var rest strings.Builder
	text = strings.ReplaceAll(text, "<->", "_")
	for {
		open := strings.IndexAny(text, `'"`)
		if open < 0 {
			return rest.String() + text
		}
		rest.WriteString(text[:open] + "_")
		quote := text[open : open+1]
		text = text[open+1:]
		if _, after, closed := strings.Cut(text, quote); closed {
			text = after
		}
	}
}
