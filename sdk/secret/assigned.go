package secret

import (
	"slices"
	"strings"
)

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

// flagValue matches the value of a command's flag: --token VALUE, or curl's -u USER:PASSWORD.
func (s *scanner) flagValue() (Match, bool) {
	if !startsWord(s.text, s.pos) || strings.HasSuffix(s.text[:s.pos], "-") {
		return Match{}, false
	}
	flag := base64URL.prefixOf(head(s.text[s.pos:], maxName))
	start := s.pos + len(flag)
	switch {
	case !strings.HasPrefix(s.text[start:], " "):
	case flag == "-u" || flag == "--user":
		login := strings.TrimLeft(head(s.text[start:], maxName), " "+quotes)
		user := (base64URL | dot | symbol).prefixOf(login)
		if strings.HasPrefix(login[len(user):], ":") {
			return s.valueOf("password", start+strings.IndexByte(s.text[start:], ':')+1)
		}
	case strings.HasPrefix(flag, "--") && isSecretName(flag):
		return s.valueOf(flag, start)
	}
	return Match{}, false
}

// nameBefore returns the name that text ends with, less its quotes and a type such as ": string".
func nameBefore(text string) string {
	text = strings.TrimRight(text, " \t]\\"+quotes)
	name := base64URL.suffixOf(text)
	if name == "string" || name == "String" || name == "str" {
		return base64URL.suffixOf(strings.TrimRight(strings.TrimSuffix(text, name), " :&"))
	}
	return name
}

// isSecretName judges a name by its last words: api_key is one, key_id and token_hash are not.
func isSecretName(name string) bool {
	var before, last string
	for part := range parts(name) {
		if isOneOf(part, "public", "publishable", "pub", "example", "fake", "dummy") {
			return false
		}
		if !digit.spells(part) {
			before, last = last, part
		}
	}
	switch {
	case isOneOf(last, "token"):
		return !isOneOf(before, "page", "next", "continuation", "sync", "cancellation", "csrf", "idempotency", "key")
	case isOneOf(last, "key"):
		isVariable := before != "" && !lower.occursIn(name) // STRIPE_KEY, but not a map's key
		return isOneOf(before, "api", "secret", "access", "private", "auth", "signing", "encryption", "master", "license", "app", "service") ||
			isVariable && !isOneOf(before, "cache", "storage", "primary", "foreign", "partition", "sort", "site", "gpg", "idempotency")
	case isOneOf(last, "base"):
		return isOneOf(before, "key") // Rails: secret_key_base
	}
	return isPasswordName(last) || isOneOf(last, "secret", "apikey", "secretkey", "accesskey", "authtoken", "accesstoken", "credential", "credentials", "auth")
}

func isPasswordName(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "password") || isOneOf(lower.suffixOf(name), "passwd", "pass", "pwd", "passphrase")
}

func isOneOf(word string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return len(w) == len(word) && strings.EqualFold(w, word) })
}

// valueOf matches name's value, which begins at text[start] or after spaces and a quote.
func (s *scanner) valueOf(name string, start int) (Match, bool) {
	if start < s.judged {
		return Match{}, false
	}
	window := head(s.text[start:], maxValue)
	rest := strings.TrimPrefix(strings.TrimLeft(window, " \t"), `\`)
	quoted := rest != "" && strings.Contains(quotes, rest[:1])
	if quoted {
		rest = rest[1:]
	}
	start += len(window) - len(rest)

	spelling, shortest := base64|base64URL|dot, 16
	if isPasswordName(name) {
		shortest = 10
	}
	// Bare punctuation is an operator or a URL's "&", except in a line of settings.
	if quoted {
		spelling |= symbol | parenthesis
	} else if isSetting(tail(s.text[:s.pos], maxName), name) {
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

// urlPassword matches the password of scheme://user:password@host.
func (s *scanner) urlPassword() (Match, bool) {
	start := s.pos + len("://")
	authority := head(s.text[start:], maxValue)
	if end := strings.IndexAny(authority, "/ \t\r\n<>,\\"+quotes); end >= 0 {
		authority = authority[:end]
	}
	at := strings.LastIndexByte(authority, '@')
	user, password, _ := strings.Cut(authority[:max(at, 0)], ":")
	if !isPassword(user, password) || startsWithToken(password) {
		return Match{}, false
	}
	if host := authority[at+1:]; isLocal(host) && !looksRandom(password) {
		return Match{}, false
	}
	return Match{kindURLPassword, start + len(user) + 1, start + at}, true
}

// isPassword reports whether what stands in a password's place is one, not a variable or a sample.
func isPassword(user, password string) bool {
	return len(password) >= 6 && password != user && !strings.ContainsAny(password, "{}[]() ") &&
		!strings.ContainsAny(password[:1], "$%") && !isPlaceholder(password) && !isStockPassword(password) &&
		!(upper | underscore).spells(password)
}

// isLocal reports whether host is this machine, or a bare name such as a container's.
func isLocal(host string) bool {
	return !strings.Contains(host, ".") || strings.HasPrefix(host, "127.")
}
