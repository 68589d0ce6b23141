package secret

import "strings"

// The shortest values that can be told to be random.
const minRandom, minRandomPassword = 14, 10

// assignedValue matches a value that is known by its name.
func (s *scanner) assignedValue() (Match, bool) {
	if !s.mayStartValue() {
		return Match{}, false
	}
	l := s.label()
	if l.sign == noSign && s.block.kind == noBlock {
		return Match{}, false
	}
	value := s.storedValue(l)
	if value == "" && l.namesSecret() {
		value = s.valueOfSecret(l)
	}
	// That mark is no part of the key, which the next position will find.
	if strings.HasPrefix(value, "base64:") {
		return Match{}, false
	}
	return s.matched(kindAssigned, value)
}

// mayStartValue is asked at every word, and rules out most of them at little cost.
func (s *scanner) mayStartValue() bool {
	if s.pos == 0 || s.pos < s.refused.value || isQuote(s.text[s.pos:s.pos+1]) || s.text[s.pos] == '\\' {
		return false
	}
	switch s.text[s.pos-1] {
	case '"', '\'', '`', '=', '>', '|':
		return true
	case ':':
		return s.text[s.pos] != '-' && !strings.HasSuffix(s.before(), maskStart) // not in ${NAME:-default} or a mask
	case '-':
		return strings.HasSuffix(s.before(), ":-")
	case ' ', '\t', '\n':
		return s.source != anyText || s.mayFollowField() || !s.isShort(unquoted, minRandomPassword)
	}
	return false
}

// mayFollowField reports whether the space before the scanner's position may end a field's name or a table's
// cell. Only there can a value be short.
func (s *scanner) mayFollowField() bool {
	before := trimBlanks(s.before())
	if before == "" {
		return false
	}
	last := before[len(before)-1]
	if last == '\n' {
		return s.block.kind != noBlock
	}
	return last == ':' || last == '|' || last > '~' || hasAnySuffix(s.before(), "  ", "\t")
}

// namesSecret reports whether the value after l is a secret, if it looks like one.
func (l label) namesSecret() bool {
	if l.sign == spaceSign {
		// A plain word such as "secret" or "pass" is more often prose, or a subcommand.
		isWord := !l.isFlag() && !strings.Contains(l.name, "_")
		if isWord && !isOneOf(l.name, "password", "requirepass", "masterauth") {
			return false
		}
	}
	return isSecretName(l.name)
}

func (l label) isFlag() bool { return strings.HasPrefix(l.name, "-") }

// isSetting reports whether l starts a line of settings or names a variable of the environment. Elsewhere
// the punctuation after a bare value is an operator, or a URL's "&".
func (l label) isSetting() bool {
	return l.sign != argumentSign && (l.startsLine() || l.sign == elementSign || !lower.occursIn(l.name))
}

func (s *scanner) valueOfSecret(l label) string {
	if s.source == logText {
		if value := s.anyValue(l); value != "" {
			return value
		}
	}
	if isOneOf(l.scheme, "Basic", "Bearer") {
		return "" // the table of tokens has judged it
	}
	if value := s.punctuatedKey(l); value != "" {
		return value
	}
	if value := s.randomValue(l); value != "" {
		return value
	}
	return s.readablePassword(l)
}

// randomValue returns the value at the scanner's position if a generator made it.
func (s *scanner) randomValue(l label) string {
	spelling := base64 | base64URL | dot | tilde | colon
	if l.quote != "" {
		spelling |= symbol | parenthesis
	} else if l.isSetting() {
		spelling |= symbol
	}
	value := s.run(s.pos, spelling, maxValue)
	shortest := minRandom
	if isPasswordName(l.name) {
		shortest = minRandomPassword
	}
	if len(value) < shortest {
		return ""
	}
	if isUUID(value) && isCredentialUUID(l.name, value) {
		return value
	}
	isRandom := looksRandom(value) && !isPlaceholder(value) && !isUUID(value) && !isPhrase(value)
	if isRandom && !isCode(value, s.peek(s.pos+len(value)), l.quote != "") {
		return value
	}
	if len(value) > longRun {
		s.refuse(&s.refused.value, len(value))
	}
	return ""
}

// isCredentialUUID leaves out the UUID by which a client marks a request that it may repeat.
func isCredentialUUID(name, value string) bool {
	end := endOf(name)
	marksRequest := isOneOf(end.before, "client") && isOneOf(end.last, "token")
	return !marksRequest && !isPlaceholderUUID(value) && !isPlaceholder(value)
}

// isCode reports whether value is an expression, a path or a digest, given the byte that follows it.
func isCode(value, next string, quoted bool) bool {
	if hasAnyPrefix(value, "$", "%", "@", "./", "../", "~/", "0x", "pk_", "phc_", "arn:") || isDigest(value) {
		return true
	}
	isPath := strings.HasPrefix(value, "/") && longestRun(value) < 12
	if isPath || containsAnyOf(value, "://", "::") || strings.HasSuffix(value, ":") {
		return true
	}
	if strings.Contains(value, ":") && longestRun(value) < 8 {
		return true // a time, an address or a name in a namespace
	}
	if quoted {
		return !strings.ContainsAny(next, quotes+`\`) // a sentence, a template or a URL goes on
	}
	isField := strings.Contains(value, ".") && longestRun(value) < 16
	isIdentifier := !digit.occursIn(value) && len(value) < 24
	isAnotherSecret := len(value) < maxName && wordShare(value) > 0.3 && isSecretName(value)
	return strings.ContainsAny(next, "([{") || isField || isIdentifier || isAnotherSecret
}

func isDigest(value string) bool {
	return hasAnyPrefix(value, "sha1-", "sha256-", "sha384-", "sha512-", "sha256:", "sha512:", "SHA256:")
}

// readablePassword returns a password that a person chose, where it cannot be code: as the whole of a table's
// cell or of a field of data, or in base64.
func (s *scanner) readablePassword(l label) string {
	const longest = 64
	value := s.run(s.pos, base64|base64URL|symbol, longest)
	if len(value)%4 == 0 && isChosenPassword(strings.TrimSpace(decoded(value))) {
		return value
	}
	if l.trust < ifPassword || !isChosenPassword(value) || isTypeName(value) {
		return ""
	}
	return onlyIf(s.wholeValue(l) == value, value)
}

// isTypeName knows what stands after a field's name in Go, C and SQL, and colours.
func isTypeName(value string) bool {
	folded := strings.ToLower(value)
	return hasAnyPrefix(folded, "*", "&", "#", "uint", "float", "varchar", "nvarchar") || isSecretName(value)
}
