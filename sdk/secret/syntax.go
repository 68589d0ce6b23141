package secret

import "strings"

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
	if !ok || !letter.occursIn(tail(rest, 1)) {
		return text, ""
	}
	scheme = (letter | dash).suffixOf(tail(rest, 20))
	rest = rest[:len(rest)-len(scheme)]
	if !endsWithOneOf(strings.TrimRight(rest, `\:= `+quotes), "authorization") {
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
