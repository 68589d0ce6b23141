package secret

import (
	"slices"
	"strings"
)

// attachedArgument matches a password that follows a flag's letter, as in mysql -pPASSWORD.
func (s *scanner) attachedArgument() (Match, bool) {
	if s.pos < 3 || s.text[s.pos-2] != '-' || s.text[s.pos-3] != ' ' {
		return Match{}, false
	}
	return s.argumentValue()
}

// passwordArgument matches a password in the word after a flag, or after a user's name in that word.
func (s *scanner) passwordArgument() (Match, bool) {
	const longestUser = 80
	if s.pos == 0 || s.isShort(tokenSpelling, shortestPassword) || !mayPrecedePassword(s.text[s.pos-1]) {
		return Match{}, false
	}
	before, thisWord, _ := cutLast(tail(s.before(), longestUser), " ")
	if !strings.HasPrefix(thisWord, "-") && !strings.HasPrefix(lastWord(before), "-") {
		return Match{}, false
	}
	return s.argumentValue()
}

func mayPrecedePassword(c byte) bool {
	return c == ' ' || c == '"' || c == '\'' || c == ',' || (colon | padding | percent | slash).has(c)
}

// argumentValue matches what stands at the scanner's position if a program takes it as a password, and it is
// random or else is sent to another machine with a user's name.
func (s *scanner) argumentValue() (Match, bool) {
	const longestCommand, longestPassword = 300, 200
	// Most arguments are words, and it costs less to see that than to read the command.
	word := tokenSpelling.prefixOf(head(s.text[s.pos:], longestPassword))
	isWhole := s.pos+len(word) < len(s.text)
	if isWhole && !looksRandom(word) && !isChosenPassword(word) {
		return Match{}, false
	}
	before := tail(s.before(), longestCommand)
	ending, ok := endingOfPassword(before)
	if s.source == logText || !ok {
		return Match{}, false
	}
	value := s.run(s.pos, tokenSpelling, longestPassword)
	end := s.pos + len(value)
	if !isPassword("", value) || !s.at(end, ending) {
		return Match{}, false
	}
	if !strings.Contains(" \t\r\n;|)\\"+quotes, s.peek(end+len(ending))) {
		return Match{}, false
	}
	if len(value) >= minRandomPassword && looksRandom(value) {
		return s.matched(kindAssigned, value)
	}
	if !strings.HasSuffix(before, ":") || !isChosenPassword(value) {
		return Match{}, false
	}
	line := lastLine(before) + s.until(s.pos, "", longestCommand)
	return s.matched(kindAssigned, onlyIf(!containsAnyOf(line, "localhost", "127.0.0.1"), value))
}

// endingOfPassword reports whether the command that text ends with goes on with a password, and what must follow it.
func endingOfPassword(text string) (ending string, ok bool) {
	startsHere := func(arg argument) bool { return arg.start == len(text) }
	for _, ending := range [...]string{"", ":"} {
		if slices.ContainsFunc(passwordsIn(text+"x"+ending), startsHere) {
			return ending, true
		}
	}
	return "", false
}
