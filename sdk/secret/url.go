package secret

import "strings"

// urlPassword matches the password of scheme://user:password@host.
func (s *scanner) urlPassword() (Match, bool) {
	start := s.pos + len("://")
	authority := head(s.text[start:], maxValue)
	if end := strings.IndexAny(authority, "/ \t\r\n<>,\\"+quotes); end >= 0 {
		authority = authority[:end]
	}
	at := strings.LastIndexByte(authority, '@')
	user, password, _ := strings.Cut(authority[:max(at, 0)], ":")
	if s.wary && isLiteral(password) && !startsWithToken(password) {
		return Match{kindURLPassword, start + len(user) + 1, start + at}, true
	}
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
