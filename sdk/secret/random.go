package secret

import (
	"iter"
	"strings"
)

// looksRandom reports whether a generator, not a person, chose value. Shannon
// entropy cannot tell: at these lengths getUserAccessToken scores as high as a key.
func looksRandom(value string) bool {
	counting := 0
	for i := 1; i < len(value); i++ {
		if value[i] == value[i-1]+1 {
			counting++ // as in abcdef or 123456
		}
	}
	hasLettersAndDigits := digit.occursIn(value) && letter.occursIn(value)
	hasBothCases := lower.occursIn(value) && upper.occursIn(value)
	mixed := hasLettersAndDigits || hasBothCases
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

// followers lists for each letter those that often come next in English words and identifiers.
// They are under two thirds of all pairs, so a random word soon has a pair that is not here.
var followers = ['z' + 1]string{
	'a': "bcdefghijklmnpqrstuvwxyz", 'b': "abcdeijlmoprstuy",
	'c': "acdeghiklmoprstuy", 'd': "abcdefgijlmnoprstuvwy",
	'e': "abcdefghijklmnopqrstuvwxyz", 'f': "adefilorstuy",
	'g': "aceghilmnorstuy", 'h': "adeilmnortuy",
	'i': "abcdefgklmnopqrstvxz", 'j': "aeiosu",
	'k': "aegilnostuwy", 'l': "abcdefiklmnopstuvwy",
	'm': "abdeiklmnopqstuy", 'n': "abcdefghijklmnoprstuvwy",
	'o': "abcdefghijklmnoprstuvwxyz", 'p': "abcdeghiklmnoprstuwy",
	'q': "lu", 'r': "abcdefgiklmnoprstuvwy",
	's': "acdefhiklmnopqrstuvwy", 't': "abcdefghilmnoprstuwy",
	'u': "abcdefgilmnoprstxy", 'v': "aceimo",
	'w': "adehilnorsw", 'x': "acdefimptxy",
	'y': "abceilmnopstw", 'z': "aeioz",
}

func pronounceable(part string) bool {
	if len(part) < 3 || !letter.spells(part) || hex.spells(part) {
		return false
	}
	const toLower = 'a' - 'A'
	vowels, consonantsInRow, rarePairs := 0, 0, 0
	for i := range len(part) {
		c := part[i] | toLower
		if i > 0 && strings.IndexByte(followers[part[i-1]|toLower], c) < 0 {
			rarePairs++
		}
		if strings.IndexByte("aeiouy", c) >= 0 {
			vowels, consonantsInRow = vowels+1, 0
		} else if consonantsInRow++; consonantsInRow > 4 {
			return false
		}
	}
	return vowels*6 >= len(part) && rarePairs*7 <= len(part)
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && (hex | dash).spells(value)
}

// isChosenPassword reports whether value is spelled as people spell passwords, such as Summer2024,
// and not as a word, a type or an expression.
func isChosenPassword(value string) bool {
	const shortest = 7
	if len(value) < shortest || !(alnum | symbol | underscore | dash).spells(value) || !letter.occursIn(value) {
		return false
	}
	isIdentifier := (underscore | dash).occursIn(value) && !symbol.occursIn(value)
	return digit.occursIn(value) && !isIdentifier && !isReference(value) && !isSample(value)
}
