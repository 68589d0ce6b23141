package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rba/rba/internal/lazy"
)

// A language is what a search knows of English. It goes to the browser with each index.
type language struct {
	// Fillers are left out of a query that has other words.
	Fillers []string `json:"fillers"`
	// Spellings turn the names that are mostly punctuation into words.
	Spellings []replacement `json:"spellings"`
	// Endings are applied step by step. In each step the first that fits is replaced.
	Endings [][]replacement `json:"endings"`
	// Synonyms are groups of words that stand in for each other.
	Synonyms [][]string `json:"synonyms"`
}

type replacement struct {
	From string `json:"from"`
	To   string `json:"to"`
}

var english = language{
	Fillers: []string{
		"a", "about", "an", "and", "any", "are", "as", "at", "be", "by", "can", "claude", "did", "do", "does", "doesn",
		"don", "for", "from", "hook", "hooks", "how", "i", "in", "is", "isn", "it", "its", "me", "my", "not", "of", "on",
		"or", "our", "s", "t", "that", "the", "this", "to", "want", "we", "what", "when", "which", "why", "with",
	},
	Spellings: []replacement{{"c++", "cpp "}, {"c#", "csharp "}, {".env", " dotenv env"}},
	Endings: [][]replacement{
		{{"ies", "y"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}},
		{{"ied", "y"}, {"ing", ""}, {"ed", ""}, {"er", ""}, {"ion", ""}},
		{{"e", ""}, {"gg", "g"}, {"ll", "l"}, {"nn", "n"}, {"pp", "p"}, {"tt", "t"}},
	},
	Synonyms: [][]string{
		{"secret", "credential", "password", "token"},
		{"leak", "expose", "exfiltrate"},
		{"mask", "redact", "hide"},
		{"refuse", "block", "deny", "prevent", "forbid", "ban", "restrict"},
		{"delete", "remove", "erase", "wipe", "destroy"},
		{"undo", "restore", "recover", "backup"},
		{"destructive", "dangerous", "risky"},
		{"package", "dependency", "library"},
		{"malware", "malicious", "typosquat"},
		{"vulnerability", "cve", "advisory"},
		{"format", "prettier", "gofmt"},
		{"lint", "eslint", "ruff"},
		{"log", "record", "audit"},
		{"memory", "remember", "forget"},
		{"finish", "done"},
		{"project", "repo", "repository"},
		{"folder", "directory"},
	},
}

// shortestStem keeps "user" from becoming "us".
const shortestStem = 3

// stem returns what the forms of a word share: "delet" for delete, deletes, deleting and deletion.
func stem(word string) string {
	for _, step := range english.Endings {
		for _, e := range step {
			start, fits := strings.CutSuffix(word, e.From)
			if fits && utf8.RuneCountInString(start+e.To) >= shortestStem {
				word = start + e.To
				break
			}
		}
	}
	return word
}

// wordsOf returns a text's words in lower case.
func wordsOf(text string) []string {
	text = strings.ToLower(text)
	for _, spelling := range english.Spellings {
		text = strings.ReplaceAll(text, spelling.From, spelling.To)
	}
	return strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	})
}

func withoutFillers(words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(english.Fillers, word) })
}

// pairsOf returns each two neighbours among words, as stems with a space between.
func pairsOf(words []string) []string {
	var pairs []string
	for i := 1; i < len(words); i++ {
		pairs = append(pairs, stem(words[i-1])+" "+stem(words[i]))
	}
	return pairs
}

// bracketed matches a name as a finding gives it.
var bracketed = lazy.Regexp(`\[([a-z0-9-]+)\]`)

// isOneSlip reports whether two words differ by one letter, or by a swap of two.
func isOneSlip(typed, word string) bool {
	a, b := []rune(typed), []rune(word)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 2 && len(b) == 2 {
		return a[0] == b[1] && a[1] == b[0]
	}
	return len(a) <= 1 && len(b) <= 1
}
