package sql

import (
	"iter"
	"strings"
	"unicode"
)

// statements yields each statement's words in upper case. A string is one word, which starts with '.
func (d Dialect) statements(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		var words []string
		for text != "" {
			var word string
			word, text = d.next(text, words)
			switch {
			case word == "":
			case word != ";" && word != "GO":
				words = append(words, word)
			case len(words) > 0:
				if !yield(words) {
					return
				}
				words = words[:0]
			}
		}
		if len(words) > 0 {
			yield(words)
		}
	}
}

// next takes one word off the text, or "" for space and comments.
func (d Dialect) next(text string, before []string) (word, rest string) {
	past := func(end string, from int) string {
		_, rest, _ := strings.Cut(text[from:], end)
		return rest
	}
	switch first := text[0]; {
	case first == '\n' && len(before) == 2 && before[0] == "USE": // which needs no semicolon
		return ";", text[1:]
	case first <= ' ':
		return "", text[1:]
	case strings.HasPrefix(text, "--"), first == '#' && d.MySQL:
		return "", past("\n", 0)
	case strings.HasPrefix(text, "/*"):
		return "", past("*/", 2)
	case len(before) == 0 && (strings.HasPrefix(text, `\c `) || strings.HasPrefix(text, `\connect `)):
		return "USE", past(" ", 0)
	case first == '\\', first == '.' && len(before) == 0: // a command of the client's own
		return ";", past("\n", 0)
	case first == '\'', first == '"' && d.MySQL:
		return d.quoted(text)
	case first == '"', first == '`':
		name, rest, _ := strings.Cut(text[1:], text[:1])
		return `"` + strings.ToUpper(name), rest
	}
	end := strings.IndexFunc(text, endsWord)
	if end < 0 {
		end = len(text)
	}
	word, rest = text[:max(end, 1)], text[max(end, 1):]
	// The body of a function, between $$ and $$, does not run when it is defined.
	isDollarQuote := len(word) > 1 && word[0] == '$' && word[len(word)-1] == '$'
	if isDollarQuote && len(before) > 0 && before[0] == "CREATE" {
		return "'", past(word, len(word))
	}
	return strings.ToUpper(word), rest
}

func (d Dialect) quoted(text string) (word, rest string) {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return "'" + text[1:i], text[i+1:]
		}
		if text[i] == '\\' && d.MySQL {
			i++
		}
	}
	return "'", ""
}

func endsWord(r rune) bool {
	return r <= unicode.MaxASCII && r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}
