package secret

import "strings"

const shortestPassword = 6

const endsAuthority = "/ \t\r\n<>,\\" + quotes

// urlUser returns the user's name if text ends where a URL's password starts.
func urlUser(text string) (user string, ok bool) {
	const longest = 200
	text, ok = strings.CutSuffix(tail(text, longest), ":")
	if !ok {
		return "", false
	}
	slash := strings.LastIndexAny(text, endsAuthority+":")
	return text[slash+1:], strings.HasSuffix(text[:slash+1], "://")
}

// urlPassword matches the password of scheme://user:password@host.
func (s *scanner) urlPassword() (Match, bool) {
	const longest = 2000
	if s.pos == 0 || s.text[s.pos-1] != ':' {
		return Match{}, false
	}
	user, ok := urlUser(s.before())
	if !ok {
		return Match{}, false
	}
	rest := s.until(s.pos, endsAuthority, longest)
	at := strings.LastIndexByte(rest, '@')
	if at <= 0 {
		return Match{}, false
	}
	password, host := rest[:at], rest[at+1:]
	if s.source != anyText {
		return s.matched(kindURLPassword, onlyIf(isLiteral(password), password))
	}
	isPrivate := !isLocal(host) || looksRandom(password) || s.inStore()
	return s.matched(kindURLPassword, onlyIf(isPassword(user, password) && isPrivate, password))
}

// isPassword reports whether what stands in a password's place is one, not a variable or a sample.
func isPassword(user, password string) bool {
	if len(password) < shortestPassword || password == user || strings.ContainsAny(password, "{}[]() ") {
		return false
	}
	isVariable := hasAnyPrefix(password, "$", "%") || (upper | underscore).spells(password)
	describesItself := (letter | dash | underscore).spells(password) && isSecretName(password) // as "proxy_pass" does
	return !isVariable && !describesItself && !isPlaceholder(password) && !isStockPassword(password)
}

// isLocal reports whether host is this machine, or a bare name such as a container's.
func isLocal(host string) bool {
	return !strings.Contains(host, ".") || strings.HasPrefix(host, "127.")
}
