package commandguard

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// An sqlDialect reads just enough SQL to tell statements from strings and comments.
type sqlDialect struct {
	// mysql has # comments and backslash escapes, and commits a DROP even inside a transaction.
	mysql bool
}

// harm describes the first destructive statement that is not rolled back, or returns "".
func (d sqlDialect) harm(text string) string {
	pending, inTransaction := "", false
	for words := range d.statements(text) {
		harm := statementHarm(words)
		if run := slices.Index(words, "EXECUTE"); run >= 0 && words[0] != "CREATE" {
			for _, word := range words[run:] {
				if dynamic, isString := strings.CutPrefix(word, "'"); isString {
					harm = cmp.Or(harm, d.harm(dynamic+" name"))
				}
			}
		}
		switch {
		case harm != "" && (!inTransaction || d.mysql && words[0] != "DELETE"):
			return harm
		case harm != "":
			pending = harm
		case words[0] == "BEGIN" || words[0] == "START":
			inTransaction = true
		case words[0] == "ROLLBACK" && len(words) == 1:
			pending, inTransaction = "", false
		case words[0] == "COMMIT" && pending != "":
			return pending
		}
	}
	return pending
}

func statementHarm(words []string) string {
	// These may hold another statement: WITH old AS (...) DELETE, or DO $$ BEGIN DROP.
	nests := listed(words[0], "WITH DO BEGIN IF FOR") || words[0] == "EXPLAIN" && slices.Contains(words, "ANALYZE")
	for i := 0; i+1 < len(words) && (i == 0 || nests); i++ {
		switch verb, object := words[i], words[i+1]; {
		case verb == "DROP" && listed(object, "DATABASE SCHEMA KEYSPACE"):
			name := slices.IndexFunc(words[i+2:], func(word string) bool { return !listed(word, "IF EXISTS") })
			if name < 0 || !isTestName(words[i+2+name]) {
				return "drops a " + strings.ToLower(object)
			}
		case verb == "DROP" && listed(object, "TABLE TABLES OWNED"):
			return "drops a table"
		case verb == "TRUNCATE" && object != "(":
			return "empties a table"
		case verb == "DELETE" && (i == 0 || object == "FROM"):
			if !narrowed(words[i:]) {
				return "deletes every row of a table"
			}
			return ""
		}
	}
	return ""
}

// narrowed reports whether a DELETE has a WHERE, other than one that is always true.
func narrowed(words []string) bool {
	where := slices.Index(words, "WHERE")
	if where < 0 {
		// A variable after the table's name may hold the condition.
		return slices.ContainsFunc(words[min(3, len(words)):], func(word string) bool { return word == "JOIN" || word[0] == '$' })
	}
	return !listed(strings.Join(words[where+1:], ""), "1 TRUE 1=1")
}

// statements yields each statement's words in upper case. A string is one word, which starts with '.
func (d sqlDialect) statements(text string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		var words []string
		for text != "" {
			var word string
			word, text = d.next(text, words)
			if word != "" && word != ";" && word != "GO" {
				words = append(words, word)
			} else if word != "" && len(words) > 0 {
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
func (d sqlDialect) next(text string, before []string) (word, rest string) {
	past := func(end string, from int) string {
		_, rest, _ := strings.Cut(text[from:], end)
		return rest
	}
	switch first := text[0]; {
	case first <= ' ':
		return "", text[1:]
	case strings.HasPrefix(text, "--") || first == '#' && d.mysql:
		return "", past("\n", 0)
	case strings.HasPrefix(text, "/*"):
		return "", past("*/", 2)
	case first == '\\' || first == '.' && len(before) == 0: // a command of the client's own
		return ";", past("\n", 0)
	case first == '\'' || first == '"' && d.mysql:
		for i := 1; i < len(text); i++ {
			if text[i] == first {
				return "'" + text[1:i], text[i+1:]
			} else if text[i] == '\\' && d.mysql {
				i++
			}
		}
		return "'", ""
	case first == '"' || first == '`':
		name, rest, _ := strings.Cut(text[1:], text[:1])
		return `"` + strings.ToUpper(name), rest
	}
	end := strings.IndexFunc(text, func(r rune) bool { return r < 0x80 && r != '_' && r != '$' && !isAlphanumeric(byte(r)) })
	if end < 0 {
		end = len(text)
	}
	word, rest = text[:max(end, 1)], text[max(end, 1):]
	// The body of a function, between $$ and $$, does not run when it is defined.
	if len(word) > 1 && word[0] == '$' && word[len(word)-1] == '$' && len(before) > 0 && before[0] == "CREATE" {
		return "'", past(word, len(word))
	}
	return strings.ToUpper(word), rest
}

func isAlphanumeric(b byte) bool {
	return '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}
