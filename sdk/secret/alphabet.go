package secret

// An alphabet is a set of classes of ASCII characters.
type alphabet uint16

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
	symbol // what else a generated password may hold

	letter    = lower | upper
	alnum     = letter | digit
	hex       = digit | hexLetter
	word      = alnum | underscore
	base64    = alnum | plus | slash | padding
	base64URL = word | dash
)

// classes covers punctuation; has knows the ranges of letters and digits.
var classes = [256]alphabet{
	'_': underscore, '-': dash, '.': dot, '/': slash, '+': plus, '=': padding, '(': parenthesis, ')': parenthesis,
	'!': symbol, '@': symbol, '#': symbol, '$': symbol, '%': symbol,
	'^': symbol, '&': symbol, '*': symbol, '?': symbol, '~': symbol,
}

func (a alphabet) has(c byte) bool {
	switch {
	case 'a' <= c && c <= 'z':
		return a&lower != 0 || a&hexLetter != 0 && c <= 'f'
	case 'A' <= c && c <= 'Z':
		return a&upper != 0 || a&hexLetter != 0 && c <= 'F'
	case '0' <= c && c <= '9':
		return a&digit != 0
	}
	return a&classes[c] != 0
}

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

// startsWord reports whether a word begins at text[i]. What an escape such as
// \n or %20 leaves before it is no part of the word.
func startsWord(text string, i int) bool {
	return i == 0 || !alnum.has(text[i-1]) ||
		i >= 2 && text[i-2] == '\\' ||
		i >= 3 && text[i-3] == '%' ||
		text[i-1] == 'm' && endsColour(text[:i-1])
}

// endsColour reports whether s ends like a terminal's colour code, up to its final "m".
func endsColour(s string) bool {
	n := len(s) - len(digit.suffixOf(s))
	return n > 0 && (s[n-1] == '[' || s[n-1] == ';')
}

func head(s string, n int) string { return s[:min(len(s), n)] }
func tail(s string, n int) string { return s[max(0, len(s)-n):] }
