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
	case '"', '\'', '`', '=', '>', '|', '\t', '\n':
		return true
	case ':':
		return s.text[s.pos] != '-' // as in ${NAME:-default}
	case '-':
		return strings.HasSuffix(s.before(), ":-")
	case ' ':
		return s.source != anyText || s.mayFollowField() || !s.isShort(unquoted, minRandomPassword)
	}
	return false
}

// mayFollowField reports whether the space before the scanner's position may end a field's name or a table's
// cell. Only there can a value be short.
func (s *scanner) mayFollowField() bool {
	return s.pos >= 2 && (strings.IndexByte(": |", s.text[s.pos-2]) >= 0 || s.text[s.pos-2] > '~')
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

// punctuatedKey returns the value at the scanner's position if it is random and strewn with signs, as Django's
// keys and password managers' passwords are. Unlike other values it may hold brackets, or start with a $.
func (s *scanner) punctuatedKey(l label) string {
	const shortest, longest = 16, 130
	if l.quote == "" && !l.isSetting() {
		return ""
	}
	value := s.run(s.pos, unquoted, longest)
	if l.sign == elementSign {
		value, _, _ = strings.Cut(value, "</")
	} else if !s.endsValue(l, s.pos+len(value)) {
		return ""
	}
	key := strings.TrimPrefix(value, "django-insecure-")
	if isDjangoKey(key) {
		return value
	}
	isCall := l.quote == "" && lower.occursIn(l.name) && strings.Contains(key, "(") && hasAnySuffix(key, ",", ";", ")")
	if isCall || isDigest(key) || strings.HasPrefix(key, "arn:") {
		return ""
	}
	if len(key) < shortest || isTemplate(key) || isPlaceholder(key) || !looksRandom(key) {
		return ""
	}
	return onlyIf(isStrewnWithSigns(key), value)
}

func onlyIf(condition bool, value string) string {
	if condition {
		return value
	}
	return ""
}

// endsValue reports whether l's closing quote stands at offset, or if it has none, a space or the line's end.
func (s *scanner) endsValue(l label, offset int) bool {
	if l.quote != "" {
		return s.at(offset, l.quote)
	}
	return strings.Contains(" \t\r\n\\"+quotes, s.peek(offset))
}

func isDjangoKey(key string) bool {
	const spelling = lower | digit | symbol | parenthesis | dash | underscore | padding | plus
	return len(key) == 50 && spelling.spells(key) && distinctBytes(key) >= 22 && wordShare(key) < 0.75
}

// isStrewnWithSigns reports whether key has signs among letters and digits that seldom repeat. An expression
// says the same names again. A key with one sign late in it is more likely a plain one with code after it.
func isStrewnWithSigns(key string) bool {
	const signs = symbol | parenthesis | delimiter | colon
	inner := strings.TrimRight(key, ",;)]}>")
	isEarly := len((unquoted &^ signs).prefixOf(inner)) < minRandom
	hasSigns := signs.count(inner) >= 2 || (signs.count(inner) == 1 && isEarly)
	hasCases := lower.occursIn(key) && upper.count(key) >= 2
	isMixed := hasCases || (lower.occursIn(key) && digit.occursIn(key) && len(key) >= 32)
	isVaried := distinctBytes(key) >= min(len(key)*7/10, 24)
	return hasSigns && isMixed && isVaried && alnum.count(key)*2 >= len(key) && wordShare(key) < 0.45
}

// isTemplate reports whether value names a variable, as in $NAME or $(NAME), or is a format or a pattern.
func isTemplate(value string) bool {
	for _, after := range strings.Split(value, "$")[1:] {
		name := strings.TrimLeft(after, "({")
		name = word.prefixOf(name)
		if len(name) >= 3 && !lower.occursIn(name) && (upper | underscore).spells(name[:3]) {
			return true
		}
	}
	verbs := strings.Count(value, "%s") + strings.Count(value, "%d") + strings.Count(value, "%v")
	isPattern := containsAnyOf(value, ".*", "(?", "a-z", "A-Z", "0-9")
	isInBraces := strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}")
	return verbs > 1 || isPattern || isInBraces || containsAnyOf(value, "://", "{{")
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

// isTypeName knows what stands after a field's name in Go, C and SQL.
func isTypeName(value string) bool {
	return hasAnyPrefix(strings.ToLower(value), "*", "&", "uint", "float", "varchar", "nvarchar") || isSecretName(value)
}

// wholeValue returns the value at the scanner's position as far as l's syntax lets it go, whatever it holds.
func (s *scanner) wholeValue(l label) string {
	switch {
	case l.quote != "":
		return s.quotedValue(l.quote)
	case l.sign == elementSign:
		return trimBlanks(s.until(s.pos, "<", maxValue))
	case l.sign == cellSign:
		return s.cell()
	case !l.startsLine() || l.sign == spaceSign || s.source == logText:
		return strings.TrimSuffix(s.until(s.pos, " \t;&|<>"+quotes, maxValue), `\`)
	}
	value, _, _ := strings.Cut(s.until(s.pos, "\t", maxValue), " #")
	if first, rest, _ := strings.Cut(value, " "); strings.Contains(rest, "=") {
		return first // several settings on one line
	}
	return trimBlanks(value)
}

// quotedValue returns what stands before the closing quote, or "" if the line has none.
func (s *scanner) quotedValue(quote string) string {
	for end := s.pos; end-s.pos < maxValue; {
		end += len(s.until(end, `\`+quote, maxValue))
		switch {
		case s.at(end, quote):
			return s.text[s.pos:end]
		case s.peek(end) != `\`:
			return ""
		}
		end++
		if escaped := s.peek(end); escaped == `\` || escaped == `"` {
			end++
		}
	}
	return ""
}
