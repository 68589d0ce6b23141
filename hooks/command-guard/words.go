package commandguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/shell"
)

// listed reports whether word is one of the words in list. Lists are constant strings, which
// cost nothing when the hook starts.
func listed(word, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

func anyListed(words []shell.Word, list string) bool {
	return slices.ContainsFunc(words, func(w shell.Word) bool { return listed(w.Text, list) })
}

func hasAnyPrefix(text, prefixes string) bool {
	for prefix := range strings.FieldsSeq(prefixes) {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// hasLong reports whether a long flag was given, perhaps cut short, as git and GNU tools allow.
func hasLong(args shell.Arguments, name string) bool {
	return slices.ContainsFunc(args.Flags, func(f shell.Flag) bool { return len(f.Name) > 3 && strings.HasPrefix(name, f.Name) })
}

func afterFirst(words []shell.Word) []shell.Word { return words[min(1, len(words)):] }

// describe shows a command in a message, with the files that it writes.
func describe(c *shell.Command) string {
	parts := []string{c.String()}
	for _, redirect := range c.Redirects {
		if redirect.Mode != shell.Read && redirect.File.Text != "/dev/null" {
			parts = append(parts, redirect.File.Text)
		}
	}
	return shortened(strings.Join(parts, " > "))
}

// shortened puts text on one line of a length that a message can carry, without its secrets.
func shortened(text string) string {
	const longest = 200
	// Masking comes before the last cut, which could leave half a secret that is no longer recognised.
	if text = secret.Mask(text[:min(len(text), 40*longest)]); len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strings.Join(strings.Fields(text), " ")
}
