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

// isPartOfOtherName reports whether l's name only ends something longer, or a closing tag.
func (l label) isPartOfOtherName() bool {
	switch before := l.before; l.sign {
	case colonSign: // an ARN's "123:secret:name", or "AWS::IAM::AccessKey"
		return strings.HasSuffix(before, "::") || (l.quote == "" && strings.Contains(lastWord(before), "arn:"))
	case elementSign:
		return strings.HasSuffix(before, "</")
	case cellSign:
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

// cutQuote takes a string's opening quote off text, with what shells and languages put before one.
func cutQuote(text string) (rest, quote string) {
	if !isQuote(tail(text, 1)) {
		return text, ""
	}
	const longest = len(`'"'"'`)
	run := tail(text, longest)
	run = run[len(strings.TrimRight(run, `\`+quotes)):]
	rest, quote = text[:len(text)-len(run)], tail(run, 1)
	switch {
	case run == quote+quote:
		return text, "" // an empty string
	case strings.HasSuffix(run, `\`+quote):
		quote = `\` + quote
	}
	if prefix := word.suffixOf(tail(rest, 3)); isOneOf(prefix, "b", "r", "u", "n") {
		rest = rest[:len(rest)-1]
	}
	return strings.TrimSuffix(rest, "@"), quote
}

// cutScheme takes a word such as "Token" off the end of "Authorization: Token ".
func cutScheme(text string) (rest, scheme string) {
	rest, ok := strings.CutSuffix(text, " ")
	if !ok {
		return text, ""
	}
	scheme = (letter | dash).suffixOf(tail(rest, 20))
	rest = rest[:len(rest)-len(scheme)]
	if scheme == "" || !endsWithOneOf(strings.TrimRight(rest, `\:= `+quotes), "authorization") {
		return text, ""
	}
	rest, _ = cutQuote(rest)
	return rest, scheme
}

// signs are tried in order, so a longer one comes before its own end.
var signs = [...]struct {
	text   string
	sign   sign
	quoted bool // it counts only before a quote
}{
	{"=>", equalsSign, false}, {"===", argumentSign, true}, {"==", argumentSign, true}, {"=", equalsSign, false},
	{":-", equalsSign, false}, {" <-", equalsSign, true}, {":", colonSign, false}, {">", elementSign, false},
	{`",`, argumentSign, true}, {"',", argumentSign, true}, {"(", argumentSign, true},
	{"||", argumentSign, true}, {"??", argumentSign, true},
	{"|", cellSign, false}, {"│", cellSign, false},
}

// cutSign takes the sign off text, and the space around it.
func cutSign(text string, quoted bool) (string, sign) {
	rest := trimBlanks(text)
	gap := text[len(rest):]
	if line, ok := strings.CutSuffix(rest, "\n"); ok {
		return cutSignAtLineEnd(trimBlanks(strings.TrimSuffix(line, "\r")), quoted)
	}
	for i := 0; i < len(signs) && !alnum.occursIn(tail(rest, 1)); i++ {
		s := &signs[i]
		before, ok := strings.CutSuffix(rest, s.text)
		if !ok || (s.quoted && !quoted) {
			continue
		}
		if s.text == "(" && !isSetter(before) {
			return text, noSign
		}
		if s.text == "=" {
			before = strings.TrimRight(before, "?.+:|") // as in ?= and ::=
		}
		if s.text[0] == '"' || s.text[0] == '\'' {
			before += s.text[:1]
		}
		return before, s.sign
	}
	switch gap {
	case "":
		return text, noSign
	case " ":
		return rest, spaceSign
	}
	return rest, cellSign
}

// isSetter reports whether text ends with the name of a function that is given a secret, and not a secret's name.
func isSetter(text string) bool {
	name := word.suffixOf(tail(text, maxName))
	return hasAnyPrefix(strings.ToLower(head(name, 4)), "set", "with") || isOneOf(name, "password")
}

// cutSignAtLineEnd takes off line the sign of a value that stands on the next one.
func cutSignAtLineEnd(line string, quoted bool) (string, sign) {
	for _, blockScalar := range [...]string{": |", ": |-", ": >", ": >-"} {
		if rest, ok := strings.CutSuffix(line, blockScalar); ok {
			return rest, colonSign
		}
	}
	last := tail(line, 1)
	if last == ">" || (quoted && strings.ContainsAny(last, "=:")) {
		return cutSign(line, quoted)
	}
	return line, noSign
}

// cutName takes the name off text, and any type after it, as in `apiKey: string`.
func cutName(text string) (name, rest string) {
	const spelling = base64URL | dot
	name = spelling.suffixOf(tail(text, maxName))
	rest = text[:len(text)-len(name)]
	switch {
	case name == "string" || name == "String" || name == "str":
		if typed := strings.TrimRight(rest, " :&"); alnum.occursIn(tail(typed, 1)) {
			name = spelling.suffixOf(tail(typed, maxName))
			rest = typed[:len(typed)-len(name)]
		}
	case isOneOf(name, "key") && strings.HasSuffix(rest, " "): // as in "API key: "
		kind := letter.suffixOf(tail(rest[:len(rest)-1], maxName))
		if isSecretKind(kind) {
			rest = rest[:len(rest)-1-len(kind)]
			name = text[len(rest):]
		}
	}
	return name, rest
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
