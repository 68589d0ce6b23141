package secret

// An alphabet is a set of classes of ASCII characters.
type alphabet uint32

const (
	digit alphabet = 1 << iota
	lower
	upper
	hexLetter
	underscore
	dash
	dot
	slash
	plus
	padding
	parenthesis
	colon
	tilde
	percent
	otherSymbol
	delimiter // brackets and other signs that more often end a value than lie in it

	letter    = lower | upper
	alnum     = letter | digit
	hex       = digit | hexLetter
	word      = alnum | underscore
	base64    = alnum | plus | slash | padding
	base64URL = word | dash
	symbol    = tilde | percent | otherSymbol // what else a generated password may hold
	// unquoted is all of visible ASCII but quotes and the backslash.
	unquoted = base64 | base64URL | dot | parenthesis | colon | symbol | delimiter
)

var classes = [256]alphabet{
	'0': digit, '1': digit, '2': digit, '3': digit, '4': digit,
	'5': digit, '6': digit, '7': digit, '8': digit, '9': digit,
	'a': lower | hexLetter, 'b': lower | hexLetter, 'c': lower | hexLetter,
	'd': lower | hexLetter, 'e': lower | hexLetter, 'f': lower | hexLetter,
	'g': lower, 'h': lower, 'i': lower, 'j': lower, 'k': lower, 'l': lower, 'm': lower,
	'n': lower, 'o': lower, 'p': lower, 'q': lower, 'r': lower, 's': lower, 't': lower,
	'u': lower, 'v': lower, 'w': lower, 'x': lower, 'y': lower, 'z': lower,
	'A': upper | hexLetter, 'B': upper | hexLetter, 'C': upper | hexLetter,
	'D': upper | hexLetter, 'E': upper | hexLetter, 'F': upper | hexLetter,
	'G': upper, 'H': upper, 'I': upper, 'J': upper, 'K': upper, 'L': upper, 'M': upper,
	'N': upper, 'O': upper, 'P': upper, 'Q': upper, 'R': upper, 'S': upper, 'T': upper,
	'U': upper, 'V': upper, 'W': upper, 'X': upper, 'Y': upper, 'Z': upper,
	'_': underscore, '-': dash, '.': dot, '/': slash, '+': plus, '=': padding,
	'(': parenthesis, ')': parenthesis, ':': colon, '~': tilde, '%': percent,
	'!': otherSymbol, '@': otherSymbol, '#': otherSymbol, '$': otherSymbol,
	'^': otherSymbol, '&': otherSymbol, '*': otherSymbol, '?': otherSymbol,
	',': delimiter, ';': delimiter, '<': delimiter, '>': delimiter, '[': delimiter,
	']': delimiter, '{': delimiter, '}': delimiter, '|': delimiter,
}

func (a alphabet) has(c byte) bool { return a&classes[c] != 0 }

// prefixOf returns the longest start of s that is spelled in the alphabet.
func (a alphabet) prefixOf(s string) string {
	n := 0
	for n < len(s) && a.has(s[n]) {
		n++
	}
	return s[:n]
}

// suffixOf returns the longest end of s that is spelled in the alphabet.
func (a alphabet) suffixOf(s string) string {
	n := len(s)
	for n > 0 && a.has(s[n-1]) {
		n--
	}
	return s[n:]
}

func (a alphabet) spells(s string) bool { return len(a.prefixOf(s)) == len(s) }

func (a alphabet) occursIn(s string) bool {
	for i := range len(s) {
		if a.has(s[i]) {
			return true
		}
	}
	return false
}

// count returns how many bytes of s are in the alphabet.
func (a alphabet) count(s string) (n int) {
	for i := range len(s) {
		if a.has(s[i]) {
			n++
		}
	}
	return n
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
