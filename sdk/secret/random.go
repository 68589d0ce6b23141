package secret

import (
	b64 "encoding/base64"
	"iter"
	"slices"
	"strings"
)

// isPlaceholder reports whether a person typed value to stand for a secret.
func isPlaceholder(value string) bool {
	folded := strings.ToLower(value)
	for _, mark := range [...]string{"example", "placeholder", "redacted", "changeme", "your_", "your-", "xxxxxx", "00000000", "****", "..."} {
		if strings.Contains(folded, mark) {
			return true
		}
	}
	return strings.Trim(value, value[:1]) == "" || len(value) >= 20 && (lower|underscore).occursIn(value) && wordShare(value) > 0.85
}

// looksRandom reports whether a generator, not a person, chose value. Shannon
// entropy cannot tell: at these lengths getUserAccessToken scores as high as a key.
func looksRandom(value string) bool {
	counting := 0
	for i := 1; i < len(value); i++ {
		if value[i] == value[i-1]+1 {
			counting++ // as in abcdef or 123456
		}
	}
	mixed := digit.occursIn(value) && letter.occursIn(value) || lower.occursIn(value) && upper.occursIn(value)
	return mixed && distinctBytes(value) >= 8 && counting < len(value)/2 && wordShare(value) < 0.6
}

func distinctBytes(s string) (count int) {
	var seen [256]bool
	for i := range len(s) {
		if !seen[s[i]] {
			seen[s[i]], count = true, count+1
		}
	}
	return count
}

// wordShare returns the share of value's letters and digits that lie in words one could say.
func wordShare(value string) float64 {
	inWords, all := 0, 0
	for part := range parts(value) {
		all += len(part)
		if pronounceable(part) {
			inWords += len(part)
		}
	}
	return float64(inWords) / float64(max(all, 1))
}

// parts splits an identifier as a reader does: parseURLToken2 is parse, URL, Token, 2.
func parts(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s != "" {
			n := len(upper.prefixOf(s))
			switch rest := len(lower.prefixOf(head(s[n:], 1))); {
			case n > 1 && rest > 0:
				n-- // the last capital starts the next part
			case rest > 0:
				n += len(lower.prefixOf(s[n:]))
			case n == 0:
				n = len(digit.prefixOf(s))
			}
			if n > 0 && !yield(s[:n]) {
				return
			}
			s = s[max(n, 1):]
		}
	}
}

func pronounceable(part string) bool {
	vowels, consonantsInRow := 0, 0
	for i := range len(part) {
		if strings.IndexByte("aeiouyAEIOUY", part[i]) >= 0 {
			vowels, consonantsInRow = vowels+1, 0
		} else if consonantsInRow++; consonantsInRow > 4 {
			return false
		}
	}
	return len(part) >= 3 && vowels*5 >= len(part) && !hex.spells(part)
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && (hex | dash).spells(value)
}

// isStockPassword reports whether password is made of the words that
// documentation and local set-ups use, such as "mypassword" or "test_pass123".
func isStockPassword(password string) bool {
	stock := [...]string{
		"password", "passwd", "pass", "pwd", "secret", "token", "key", "api", "auth", "username", "user", "admin", "root", "guest",
		"my", "your", "the", "some", "here", "test", "dev", "local", "dummy", "foo", "bar", "baz", "word", "access", "oauth", "basic",
		"postgres", "mysql", "redis", "mongo", "db", "x", "opensesame",
	}
	rest := strings.NewReplacer("%40", "a", "@", "a", "ssw0rd", "ssword").Replace(strings.ToLower(password))
	for {
		if rest = strings.TrimLeft(rest, "0123456789_-.!%"); rest == "" {
			return true
		}
		i := slices.IndexFunc(stock[:], func(word string) bool { return strings.HasPrefix(rest, word) })
		if i < 0 {
			return false
		}
		rest = rest[len(stock[i]):]
	}
}

// isSignedJWT reports whether body has a JWT's header, claims and signature.
func isSignedJWT(body string) bool {
	_, rest, _ := strings.Cut(body, ".")
	claims, signature, _ := strings.Cut(rest, ".")
	return strings.HasPrefix(claims, "ey") && len(signature) >= 16
}

// isLogin reports whether body is "user:password" in base64, with a password worth hiding.
func isLogin(body string) bool {
	login, err := b64.StdEncoding.DecodeString(body)
	user, password, _ := strings.Cut(string(login), ":")
	return err == nil && !strings.ContainsFunc(string(login), isNotASCIIText) && isPassword(user, password)
}

func isNotASCIIText(r rune) bool { return r < ' ' || r > '~' }

func isOpaqueToken(body string) bool {
	return looksRandom(body) && !isUUID(body)
}
