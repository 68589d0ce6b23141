package secret

import "strings"

const (
	maxName  = 80
	maxValue = 2000
	quotes   = "\"'`"
)

// assignedValue matches a random value after a secret-like name, in the
// spellings of shells, JSON, YAML, XML, URL queries and most languages.
func (s *scanner) assignedValue() (Match, bool) {
	name := nameBefore(tail(s.text[s.floor:s.pos], maxName))
	if !isSecretName(name) {
		return Match{}, false
	}
	start := s.pos + 1
	if s.at(":=") || s.at("=>") {
		start++
	}
	return s.valueOf(name, start)
}

// followingValue matches a value with no sign after its name: "ENV API_KEY value",
// "password value" in .netrc and SQL, or define('DB_PASSWORD', 'value').
func (s *scanner) followingValue() (Match, bool) {
	before, after := tail(s.text[s.floor:s.pos], maxName), s.text[s.pos+1:]
	if s.text[s.pos] == ',' {
		if !isQuote(tail(before, 1)) || !isQuote(head(strings.TrimPrefix(after, " "), 1)) {
			return Match{}, false
		}
		before = before[:len(before)-1]
	}
	// This runs at every space, so the cheapest test comes first.
	if !isQuote(head(strings.TrimPrefix(after, " "), 1)) && len((base64|base64URL).prefixOf(head(after, 10))) < 10 {
		return Match{}, false
	}
	// A plain word such as "secret" or "pass" is more often prose, or a subcommand.
	name := base64URL.suffixOf(before)
	if !isOneOf(name, "password") && !strings.Contains(name, "_") || !isSecretName(name) {
		return Match{}, false
	}
	return s.valueOf(name, s.pos+1)
}

func isQuote(s string) bool { return s != "" && strings.Contains(quotes, s) }

// valueOf matches name's value, which begins at text[start] or after spaces and a quote.
func (s *scanner) valueOf(name string, start int) (Match, bool) {
	if start < s.judged {
		return Match{}, false
	}
	window := head(s.text[start:], maxValue)
	rest := strings.TrimPrefix(strings.TrimLeft(window, " \t"), `\`)
	quote := ""
	if isQuote(head(rest, 1)) {
		quote = rest[:1]
	}
	rest = strings.TrimPrefix(rest[len(quote):], "base64:") // as Laravel marks its key
	start += len(window) - len(rest)
	if s.wary {
		if value := s.anyValue(name, rest, quote); value != "" {
			return Match{kindAssigned, start, start + len(value)}, true
		}
	}
	quoted := quote != ""
	setting := !quoted && isSetting(tail(s.text[:s.pos], maxName), name)
	if quoted || setting {
		if value := punctuatedKey(rest, quote); value != "" {
			return Match{kindAssigned, start, start + len(value)}, true
		}
	}

	spelling, shortest := base64|base64URL|dot, 16
	if isPasswordName(name) {
		shortest = 10
	}
	// Bare punctuation is an operator or a URL's "&", except in a line of settings.
	if quoted {
		spelling |= symbol | parenthesis
	} else if setting {
		spelling |= symbol
	}
	value := spelling.prefixOf(rest)
	if len(value) < shortest || startsWithToken(value) {
		return Match{}, false
	}
	if isCode(value, rest[len(value):], quoted) || !looksRandom(value) || isPlaceholder(value) || isUUID(value) {
		s.judged = start + len(value)
		return Match{}, false
	}
	return Match{kindAssigned, start, start + len(value)}, true
}

// punctuatedKey returns the key that text starts with, if it is long and strewn with signs as
// Django's are. Unlike other values it may hold brackets, or start with a $.
func punctuatedKey(text, quote string) string {
	const shortest, longest, fewestSigns, fewestDistinct = 32, 130, 3, 24
	value := (base64 | base64URL | dot | symbol | parenthesis).prefixOf(head(text, longest))
	if next := head(text[len(value):], 1); len(value) < shortest || next != quote && (quote != "" || !strings.Contains(" \t\r\n", next)) {
		return ""
	}
	signs := 0
	for _, sign := range "!@#$%^&*" {
		if strings.ContainsRune(value, sign) {
			signs++
		}
	}
	if signs < fewestSigns || distinctBytes(value) < fewestDistinct || isTemplate(value) || isPlaceholder(value) ||
		!looksRandom(strings.TrimPrefix(value, "django-insecure-")) {
		return ""
	}
	return value
}

// isTemplate reports whether value names a variable, as in $NAME or $(NAME), or has several verbs of a format.
func isTemplate(value string) bool {
	for _, after := range strings.Split(value, "$")[1:] {
		if len((upper | underscore).prefixOf(strings.TrimPrefix(after, "("))) >= 3 {
			return true
		}
	}
	return strings.Count(value, "%s")+strings.Count(value, "%d")+strings.Count(value, "%v") > 1
}

// isSetting reports whether name, which ends before, is an environment variable or starts its line.
func isSetting(before, name string) bool {
	line := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(before, " "), name), " \t")
	return !lower.occursIn(name) || line == "" || strings.HasSuffix(line, "\n")
}

// isCode reports whether value is an expression, a path or a digest, given what follows it.
func isCode(value, after string, quoted bool) bool {
	for _, prefix := range [...]string{"$", "%", "@", "./", "../", "~/", "sha1-", "sha256-", "sha384-", "sha512-", "0x", "pk_", "phc_"} {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	if strings.HasPrefix(value, "/") && longestRun(value) < 12 {
		return true
	}
	next := head(after, 1)
	if quoted {
		return !strings.ContainsAny(next, quotes+`\`) // a sentence, a template or a URL goes on
	}
	return strings.ContainsAny(next, "([{:") || strings.Contains(value, ".") && longestRun(value) < 16 ||
		!digit.occursIn(value) && len(value) < 24 || len(value) < maxName && isSecretName(value)
}

// longestRun returns the length of the longest stretch of letters and digits in s.
func longestRun(s string) int {
	longest := 0
	for s != "" {
		n := len(alnum.prefixOf(s))
		longest, s = max(longest, n), s[max(n, 1):]
	}
	return longest
}
