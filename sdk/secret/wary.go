package secret

import "strings"

// anyValue returns the value at the scanner's position, however it looks, or "" where l may be
// no assignment at all, as in "auth: fix the login" or "echo token > file".
func (s *scanner) anyValue(l label) string {
	if !s.isAssignment(l) {
		return ""
	}
	value := s.wholeValue(l)
	isStringPrefix := l.quote == "" && len(value) == 1 && isQuote(s.peek(s.pos+1))
	startsHeader := endsWithOneOf(l.name, "authorization") && l.scheme == "" && isScheme(value, s.peek(s.pos+len(value)))
	return onlyIf(!isStringPrefix && !startsHeader && isLiteral(value), value)
}

// isScheme reports whether value starts with a word such as Bearer, which the credential follows.
func isScheme(value, next string) bool {
	scheme, _, more := strings.Cut(value+next, " ")
	return more && (letter | dash).spells(scheme)
}

func (s *scanner) isAssignment(l label) bool {
	bare := l.quote == ""
	if l.statement {
		return !bare || !isOneOf(s.run(s.pos, unquoted, maxName), "password", "random", "values")
	}
	switch l.sign {
	case equalsSign:
		return !bare || s.text[s.pos] != '='
	case colonSign:
		isProse := strings.HasSuffix(s.before(), " ") && isOneOf(l.name, "auth", "pass", "token", "secret", "credentials")
		return !bare || !isProse
	case elementSign:
		return s.at(s.pos+len(s.wholeValue(l)), "</")
	case argumentSign:
		return isPasswordName(l.name) && strings.HasSuffix(strings.TrimRight(s.before(), `\`+quotes), "(")
	}
	if l.isFlag() {
		return !isSwitchFlag(l.name) && !s.at(s.pos, "id=") // docker build --secret id=NAME
	}
	// As in `aws configure set NAME VALUE`, perhaps with an address before the name.
	command, _, _ := cutLast(l.before, " ")
	return isOneOf(lastWord(command), "set", "setx", "config", "setenv") || (!bare && isPasswordName(l.name))
}

// isSwitchFlag knows flags such as --no-password, which take no value.
func isSwitchFlag(flag string) bool {
	for part := range parts(flag) {
		if isOneOf(part, "no", "ask", "prompt", "use", "with", "show", "skip", "generate", "reset", "empty", "force") {
			return true
		}
	}
	return isOneOf(flag, "--auth", "-auth", "--credentials")
}

// isLiteral reports whether value is spelled out, and is no variable, mask, path, flag or switch.
func isLiteral(value string) bool {
	source, _, _ := strings.Cut(value, ":")
	if strings.HasPrefix(value, "-") || isOneOf(source, "file", "fileb", "env") || !alnum.occursIn(value) {
		return false
	}
	return !isReference(value) && !isSwitch(value) && !isExpansion(value)
}

// isExpansion reports whether value starts with a shell's variable, as "$HOME/key" and "$env:TOKEN" do.
func isExpansion(value string) bool {
	rest, ok := strings.CutPrefix(value, "$")
	return ok && (strings.HasPrefix(rest, "env:") || len((upper|underscore).prefixOf(rest)) >= 2)
}

// randomWord matches, in text for a log, a long word of random capitals, small letters and digits, unless it
// is part of a path. A hash has one case only.
func (s *scanner) randomWord() (Match, bool) {
	if s.source != logText || (base64URL | slash).occursIn(tail(s.before(), 1)) || !alnum.has(s.text[s.pos]) {
		return Match{}, false
	}
	word := s.run(s.pos, base64URL, maxValue)
	if len(word) < 24 || longestRun(word) < 12 || s.at(s.pos+len(word), "/") {
		return Match{}, false
	}
	isMixed := upper.occursIn(word) && lower.occursIn(word) && digit.occursIn(word)
	return s.matched(kindAssigned, onlyIf(isMixed && looksRandom(word), word))
}
