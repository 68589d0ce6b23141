package secret

import "strings"

// anyValue returns the value at the start of rest, however it looks, or "" where the sign at the
// scanner's position may be no assignment at all, as in "auth: fix the login" or "echo token > file".
func (s *scanner) anyValue(name, rest, quote string) string {
	switch sign := s.text[s.pos]; {
	case sign == '>', sign == ',', !isLiteral(rest):
		return ""
	case sign == ' ' && (quote == "" || !isPasswordName(name)):
		return ""
	case sign == ':' && quote == "" && isOneOf(name, "auth", "pass", "token", "secret", "credentials"):
		return ""
	}
	ends := " \t\r\n;&|<>" + quotes
	if quote != "" {
		ends = "\r\n" + quote
	}
	if end := strings.IndexAny(rest, ends); end >= 0 {
		rest = strings.TrimSuffix(rest[:end], `\`)
	}
	if !isLiteral(rest) || startsWithToken(rest) {
		return ""
	}
	return rest
}

// isLiteral reports whether value is spelled out, and is no variable, mask, path, flag or switch.
func isLiteral(value string) bool {
	return value != "" && !strings.ContainsAny(value[:1], "$[{(=/.~- ") && !isOneOf(value, "true", "false", "null", "none")
}

// randomWord matches a long word of random capitals, small letters and digits, unless it is part of
// a path. A hash has one case only.
func (s *scanner) randomWord(start int) (Match, bool) {
	if start > 0 && (base64URL | slash).has(s.text[start-1]) {
		return Match{}, false
	}
	word := base64URL.prefixOf(s.text[start:])
	end := start + len(word)
	return Match{kindAssigned, start, end}, len(word) >= 24 && longestRun(word) >= 12 && !strings.HasPrefix(s.text[end:], "/") &&
		upper.occursIn(word) && lower.occursIn(word) && digit.occursIn(word) && looksRandom(word)
}
