package secret

import (
	"cmp"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A Value is a secret that stands in a file of secrets. Printing it shows only its name.
type Value struct {
	Name string // such as "DB_PASSWORD", or the file's name where it gives none
	Text string
}

func (v Value) String() string { return v.Name }

// Values returns the secrets in text, which is that of the named file of secrets: a .env file, an INI, TOML,
// JSON, YAML or XML file, .npmrc, .netrc, .pgpass, a private key, or a file that is one token.
//
// A value counts if its name is a secret's, or if it looks like a password and its name does not say otherwise.
// PORT=3000 and API_URL=http://localhost:3000 do not. Nor do placeholders, references to variables, and the
// passwords of local set-ups: stock ones such as "postgres", and a word that is also the user's or the
// database's name. So a file with no values is safe to show.
//
// A secret of several lines gives a Value for each, and one with escapes gives both its spellings.
func Values(file, text string) []Value {
	name := path.Base(filepath.ToSlash(file))
	text = strings.TrimPrefix(text, "\ufeff")
	var found []Value
	if name == ".pgpass" || name == "pgpass.conf" {
		found = pgpassValues(name, text)
	} else {
		found = scannedValues(name, text)
	}
	if token := strings.TrimSpace(text); found == nil && isLoneToken(token) {
		found = []Value{{name, token}}
	}

	var values []Value
	seen := map[Value]bool{}
	for _, v := range found {
		for _, spelling := range spellings(v.Text) {
			if value := (Value{v.Name, spelling}); !seen[value] {
				values, seen[value] = append(values, value), true
			}
		}
	}
	return values
}

// ValuesOfVariable returns the secrets in an environment variable: its value if its name is a secret's,
// or the password of a URL.
func ValuesOfVariable(name, value string) []Value {
	if hasLogin := strings.Contains(value, "://") && strings.Contains(value, "@"); !hasLogin && !IsVariableName(name) {
		return nil
	}
	quote := "'"
	if strings.Contains(value, quote) {
		quote = `"`
	}
	values := Values(".env", name+"="+quote+value+quote)
	for _, v := range values {
		values = append(values, v.encoded()...)
	}
	return values
}

// IsVariableName reports whether a variable's name says that it holds a secret, as API_TOKEN does.
func IsVariableName(name string) bool { return name != "PWD" && isSecretName(name) }

// IsPlainName reports whether a name is that of a setting which is no secret even in a store, as DB_HOST is.
func IsPlainName(name string) bool {
	return isPlainName(name) && !isOneOf(endOf(name).last, "url", "uri", "data", "file", "env")
}

func scannedValues(file, text string) (found []Value) {
	s := newScanner(new(Masker), secretsFile)
	var names []string
	s.found = func(m Match, l label) {
		if m.Kind == kindURLPassword {
			l = labelOfURL(s.before())
		}
		names = append(names, strings.TrimLeft(l.name, "-"))
	}
	s.text = text
	matches := s.scan()
	settings := settingsOutside(text, matches)
	for i, m := range matches {
		value := text[m.Start:m.End]
		before := lastLine(tail(text[:m.Start], reach))
		isInTemplate := strings.LastIndex(before, "{{") > strings.LastIndex(before, "}}") // as in a Helm chart
		if isInTemplate || isLocalPassword(value) || (isPlainWord(value) && settings[value]) {
			continue
		}
		name := cmp.Or(names[i], file)
		found = append(found, Value{name, value})
		if plain := strings.TrimSpace(decoded(value)); isChosenPassword(plain) {
			found = append(found, Value{name, plain})
		}
	}
	return found
}

// labelOfURL returns the label of the URL whose password would follow text.
func labelOfURL(text string) label {
	text = text[:strings.LastIndex(text, "://")]
	return labelAtEnd(strings.TrimSuffix(text, (alnum | plus).suffixOf(text)))
}

// isLocalPassword reports whether value is one that people give a database on their own machine. Secret2024!
// is made of stock words too, but someone took trouble over it.
func isLocalPassword(value string) bool {
	number := strings.TrimFunc(value, func(r rune) bool { return r < '0' || r > '9' })
	hasOwnNumber := digit.spells(number) && !strings.HasPrefix("1234567890", number)
	isMixed := upper.occursIn(value) && lower.occursIn(value) && number != ""
	if hasOwnNumber && upper.occursIn(value) {
		return isMarkedAsPlaceholder(value)
	}
	isStock := isStockPassword(value) && !hasOwnNumber && !isMixed
	return isStock || isMarkedAsPlaceholder(value) || isInstruction(value)
}

// isPlainWord reports whether value is spelled like the name of a user or a database.
func isPlainWord(value string) bool { return (lower | underscore | dash).spells(value) }

// settingsOutside returns the words of text that lie in no match and no comment, and are no names.
func settingsOutside(text string, matches []Match) map[string]bool {
	words := map[string]bool{}
	for line := range strings.Lines(replace(text, matches)) {
		_, value, _ := strings.Cut(strings.Replace(line, ":", "=", 1), "=")
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return r > '~' || !base64URL.has(byte(r)) }) {
			words[word] = true
		}
	}
	return words
}

// pgpassValues reads lines of host:port:database:user:password.
func pgpassValues(name, text string) (found []Value) {
	for line := range strings.Lines(text) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 5)
		if len(fields) < 5 || strings.HasPrefix(line, "#") {
			continue
		}
		password := strings.NewReplacer(`\:`, ":", `\\`, `\`).Replace(fields[4])
		if !isLocalPassword(password) && !slices.Contains(fields[:4], password) {
			found = append(found, Value{name, fields[4]}, Value{name, password})
		}
	}
	return found
}

// isLoneToken reports whether text, the whole of a file, is a secret with no name, as in Rails' master.key.
func isLoneToken(text string) bool {
	if !(base64 | base64URL | dot | symbol).spells(text) || strings.Contains(strings.TrimRight(text, "="), "=") {
		return false
	}
	return isChosenPassword(text) || (len(text) >= minRandom && looksRandom(text))
}

// spellings returns value as it is written and as a program would read it, each line apart.
func spellings(value string) (lines []string) {
	read := value
	if strings.Contains(value, `\`) {
		_ = json.Unmarshal([]byte(`"`+value+`"`), &read) // with other escapes than JSON's it stays as it is
	}
	if !strings.Contains(read, "\n") {
		return []string{value, read}
	}
	// Short lines, and a key's BEGIN and END, are the same in many files.
	for line := range strings.Lines(read) {
		if line = strings.TrimSpace(line); len(line) >= minRandom && !strings.HasPrefix(line, dashes) {
			lines = append(lines, line)
		}
	}
	return lines
}
