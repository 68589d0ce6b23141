package secret

import (
	b64 "encoding/base64"
	"strings"
	"sync"
)

// A token is a credential that announces itself: a fixed prefix, then a body
// of min to max characters of one alphabet.
type token struct {
	kind     string
	prefix   string
	body     alphabet
	min, max int
	check    func(body string) bool // for a prefix that ordinary text has too; may be nil
}

// Every token starts with this many of these characters, which few words do.
const (
	shortestToken = 12
	tokenSpelling = base64 | base64URL | dot | symbol
)

// A labelledToken follows a label, in which # stands for any digit.
type labelledToken struct {
	label string
	token
}

// A tokenIndex lists tokens by their first byte, and labelled ones by their label's last.
type tokenIndex struct {
	byFirst [256][]*token
	byLast  [256][]*labelledToken
}

var (
	index     tokenIndex
	indexOnce sync.Once
)

// indexOfTokens builds the index on first use.
func indexOfTokens() *tokenIndex {
	indexOnce.Do(func() {
		for i, t := range tokens {
			first := t.prefix[0]
			index.byFirst[first] = append(index.byFirst[first], &tokens[i])
		}
		for i, t := range labelledTokens {
			last := t.label[len(t.label)-1]
			index.byLast[last] = append(index.byLast[last], &labelledTokens[i])
		}
	})
	return &index
}

// token matches a row of the tables at the scanner's position.
func (s *scanner) token() (Match, bool) {
	if s.pos < s.refused.token {
		return Match{}, false
	}
	for _, t := range s.tokens.byFirst[s.text[s.pos]] {
		if m, ok := s.tokenOf(t); ok {
			return m, true
		}
	}
	if s.pos == 0 {
		return Match{}, false
	}
	for _, t := range s.tokens.byLast[s.text[s.pos-1]] {
		if !t.follows(s.before()) {
			continue
		}
		if m, ok := s.tokenOf(&t.token); ok {
			return m, true
		}
	}
	return Match{}, false
}

func (t *labelledToken) follows(before string) bool {
	if len(before) < len(t.label) {
		return false
	}
	before = tail(before, len(t.label))
	for i := range len(t.label) {
		isDigit := t.label[i] == '#' && digit.has(before[i])
		if before[i] != t.label[i] && !isDigit {
			return false
		}
	}
	return true
}

// longRun is the length from which a run that was no secret is not read again from each of its dashes.
const longRun = 300

func (s *scanner) tokenOf(t *token) (Match, bool) {
	if !s.at(s.pos, t.prefix) {
		return Match{}, false
	}
	start := s.pos + len(t.prefix)
	run := s.run(start, t.body, t.max+2)
	body := strings.TrimRight(run, ".") // a full stop ends the sentence, not the token
	isAbridged := t.prefix == "" && strings.HasSuffix(run, "...")
	if t.fits(body) && !isAbridged && !alnum.occursIn(s.peek(start+len(body))) {
		return s.matched(t.kind, s.text[s.pos:start+len(body)])
	}
	if len(run) > longRun {
		s.refuse(&s.refused.token, len(run))
	}
	return Match{}, false
}

func (t *token) fits(body string) bool {
	if len(body) < t.min || len(body) > t.max || isPlaceholder(body) {
		return false
	}
	return t.check == nil || t.check(body)
}

// isSignedJWT reports whether body has a JWT's header, claims and signature.
func isSignedJWT(body string) bool {
	_, rest, _ := strings.Cut(body, ".")
	claims, signature, _ := strings.Cut(rest, ".")
	return strings.HasPrefix(claims, "ey") && len(signature) >= 16
}

// isEncodedJWT knows a JWT that is in base64 once more, as in a Kubernetes Secret.
func isEncodedJWT(body string) bool { return isSignedJWT(decoded(body)) }

// isEncodedKey knows a PEM private key in base64, as in a kubeconfig, by what follows "-----BEGIN".
func isEncodedKey(body string) bool { return strings.Contains(decoded(body[2:50]), "PRIVATE KEY") }

// isLogin reports whether body is "user:password" in base64, with a password worth hiding.
func isLogin(body string) bool {
	user, password, _ := strings.Cut(decoded(body), ":")
	return isPassword(user, password) || (password == "" && len(user) >= minRandom && looksRandom(user))
}

func isOpaqueToken(body string) bool {
	return looksRandom(body) && !isPlaceholderUUID(body) && !isPhrase(body)
}

// isGroupedKey tells a 1Password Secret Key, which has five or six groups, from a part number.
func isGroupedKey(body string) bool { return strings.Count(body, "-") >= 4 && looksRandom(body) }

// isMetaToken tells Meta's tokens from binary data in base64, where "AA" is common too.
func isMetaToken(body string) bool { return !strings.Contains(body, "AAAA") && looksRandom(body) }

// isResendKey tells a key from a name such as re_compile_pattern.
func isResendKey(body string) bool {
	return body[8] == '_' && longestRun(body) == 24 && looksRandom(body)
}

// decoded returns the text that value spells in base64, or "" if it spells none.
func decoded(value string) string {
	data, err := b64.RawStdEncoding.DecodeString(strings.TrimRight(value, "="))
	if err != nil || strings.ContainsFunc(string(data), isNotASCIIText) {
		return ""
	}
	return string(data)
}

func isNotASCIIText(r rune) bool { return r > '~' || (r < ' ' && !strings.ContainsRune("\t\r\n", r)) }
