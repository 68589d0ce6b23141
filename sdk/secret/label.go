package secret

import "strings"

// A label is what introduces a value: its name, the sign between them, and the value's opening quote.
type label struct {
	name       string
	sign       sign
	quote      string // as it is written, so perhaps with a backslash
	scheme     string // such as Bearer, in the header Authorization
	quotedName bool
	statement  bool   // a database's statement says that a password follows
	before     string // the text before the name
	trust      trust
}

type sign int

const (
	noSign     sign = iota
	equalsSign      // and its kin, such as := and ?=
	colonSign
	argumentSign // define("NAME", "value"), setName("value") and NAME || "value"
	elementSign  // <name>value
	cellSign     // a table's bar, a tab or several spaces
	spaceSign
)

// trust says how sure it is that a secret-like name is followed by a secret, and not by code or prose.
type trust int

const (
	ifRandom   trust = iota
	ifPassword       // data, where Summer2024 is a password too
	always           // a store of secrets
)

// label returns the label of a value at the scanner's position. Where none is, it has no sign.
func (s *scanner) label() label {
	before := s.before()
	if l, ok := s.table.label(before); ok {
		return l
	}
	l := labelAtEnd(before)
	if l.sign == noSign {
		return l
	}
	if name, ok := storeName(l); ok {
		l.name, l.trust = name, always
	} else if name := pairedName(l); name != "" {
		l.name, l.trust = name, ifPassword
	}
	return l
}

// labelAtEnd reads backwards the label that text ends with, in the spellings of shells, JSON, YAML, XML,
// URL queries and most languages.
func labelAtEnd(text string) (l label) {
	text = strings.TrimSuffix(text, "base64:") // as Laravel marks its key
	text, l.quote = cutQuote(text)
	text, l.scheme = cutScheme(text)
	text, l.sign = cutSign(text, l.quote != "")
	if l.sign == noSign {
		return label{}
	}
	for text != "" && !alnum.has(text[len(text)-1]) && strings.Contains(" \t]\\"+quotes, tail(text, 1)) {
		l.quotedName = l.quotedName || isQuote(tail(text, 1))
		text = text[:len(text)-1]
	}
	l.name, l.before = cutName(text)
	if l.introducesPassword() {
		l.name, l.statement = "password", true
	}
	if l.name == "" || l.isPartOfOtherName() {
		return label{}
	}
	if l.sign == cellSign {
		l.trust = ifPassword
	}
	return l
}

// startsLine reports whether only indentation or "export" precedes the name.
func (l label) startsLine() bool {
	before := strings.TrimSuffix(strings.TrimRight(tail(l.before, maxName), " \t-"+quotes), "export")
	before = trimBlanks(strings.TrimSuffix(trimBlanks(before), "\ufeff"))
	return before == "" || endsLine(before[len(before)-1])
}

// isPartOfOtherName reports whether l's name only ends something longer, or is in no opening tag.
func (l label) isPartOfOtherName() bool {
	switch before := l.before; l.sign {
	case colonSign: // an ARN's "123:secret:name", or "AWS::IAM::AccessKey"
		return strings.HasSuffix(before, "::") || (l.quote == "" && strings.Contains(lastWord(before), "arn:"))
	case elementSign:
		opensTag := hasAnySuffix(before, "<", ":") // perhaps after a namespace
		return !opensTag && !l.quotedName
	case cellSign:
		if hasAnySuffix(before, "$", "${") { // a variable that is piped to a program
			return true
		}
		cell := strings.TrimRight(before, " \t")
		isFirst := cell == "" || endsLine(cell[len(cell)-1])
		startsCell := len(strings.TrimRight(cell, bars)) < len(cell) || hasAnySuffix(before, "  ", "\t")
		return l.quote == "" && !isFirst && !startsCell && !strings.HasPrefix(l.name, "-") && lower.occursIn(l.name)
	}
	return strings.HasSuffix(l.before, ".svg?") // a badge's token is public
}

func lastWord(text string) string {
	text = tail(text, maxName)
	return text[strings.LastIndexByte(text, ' ')+1:]
}

// introducesPassword knows the statements in which a database takes a password that has no name.
func (l label) introducesPassword() bool {
	follows := func(words string) bool { return strings.Contains(strings.ToLower(tail(l.before, 45)), words) }
	switch {
	case l.sign == spaceSign: // IDENTIFIED BY, or IDENTIFIED WITH plugin AS
		if isOneOf(l.name, "as") {
			return follows("identified with ")
		}
		return isOneOf(l.name, "by") && follows("identified ")
	case l.sign == equalsSign && l.quotedName: // SET PASSWORD FOR 'app'@'host' =
		return follows("set password for ")
	case l.sign == equalsSign:
		return isOneOf(l.name, "key", "rekey") && follows("pragma ")
	case l.sign == argumentSign: // after the user's name, in MongoDB's shell
		return hasAnySuffix(strings.TrimRight(l.before, `\`+quotes), ".auth(", ".changeUserPassword(")
	}
	return false
}

// pairedName returns the name of a value that is merely called "value", from the field before it, as in
// <add key="ApiKey" value="…"/>, <string name="token">… or "- name: TOKEN" above "value: …".
func pairedName(l label) string {
	const mostWords, mostBytes = 8, 200
	before := l.before
	if l.sign == elementSign && l.quotedName {
		before += l.name // the last attribute of the tag may be the name
		before = before[strings.LastIndexByte(before, '<')+1:]
	} else if !isValueField(l) {
		return ""
	}
	words := strings.FieldsFunc(tail(before, mostBytes), func(r rune) bool {
		return r > '~' || !(base64URL | dot | slash).has(byte(r))
	})
	for i := len(words) - 2; i >= max(0, len(words)-mostWords); i-- {
		if isOneOf(words[i+1], "value", "/string", "/value") {
			break // that was another pair's
		}
		if isOneOf(words[i], "name", "key", "ParameterKey") {
			return words[i+1]
		}
	}
	return ""
}

func isValueField(l label) bool {
	if l.sign == elementSign {
		return isOneOf(l.name, "value", "string")
	}
	return l.sign != spaceSign && isOneOf(l.name, "value", "ParameterValue")
}
