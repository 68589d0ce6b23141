package secret

import "strings"

// punctuatedKey returns the value at the scanner's position if it is random and strewn with signs, as Django's
// keys and password managers' passwords are. Unlike other values it may hold brackets, or start with a $.
func (s *scanner) punctuatedKey(l label) string {
	const shortest, longest = 16, 130
	if l.quote == "" && !l.isSetting() {
		return ""
	}
	value := s.run(s.pos, unquoted, longest)
	if l.sign == elementSign {
		value, _, _ = strings.Cut(value, "</")
	} else if !s.endsValue(l, s.pos+len(value)) {
		return ""
	}
	key := strings.TrimPrefix(value, "django-insecure-")
	if isDjangoKey(key) {
		return value
	}
	isCall := l.quote == "" && lower.occursIn(l.name) && strings.Contains(key, "(") && hasAnySuffix(key, ",", ";", ")")
	if isCall || isDigest(key) || strings.HasPrefix(key, "arn:") {
		return ""
	}
	if len(key) < shortest || isTemplate(key) || isPlaceholder(key) || !looksRandom(key) {
		return ""
	}
	return onlyIf(isStrewnWithSigns(key), value)
}

func isDjangoKey(key string) bool {
	const spelling = lower | digit | symbol | parenthesis | dash | underscore | padding | plus
	return len(key) == 50 && spelling.spells(key) && distinctBytes(key) >= 22 && wordShare(key) < 0.75
}

// isStrewnWithSigns reports whether key has signs among letters and digits that seldom repeat. An expression
// says the same names again. A key with one sign late in it is more likely a plain one with code after it.
func isStrewnWithSigns(key string) bool {
	const signs = symbol | parenthesis | delimiter | colon
	inner := strings.TrimRight(key, ",;)]}>")
	isEarly := len((unquoted &^ signs).prefixOf(inner)) < minRandom
	hasSigns := signs.count(inner) >= 2 || (signs.count(inner) == 1 && isEarly)
	hasCases := lower.occursIn(key) && upper.count(key) >= 2
	isMixed := hasCases || (lower.occursIn(key) && digit.occursIn(key) && len(key) >= 32)
	isVaried := distinctBytes(key) >= min(len(key)*7/10, 24)
	return hasSigns && isMixed && isVaried && alnum.count(key)*2 >= len(key) && wordShare(key) < 0.45
}

// isTemplate reports whether value names a variable, as in $NAME or $(NAME), or is a format or a pattern.
func isTemplate(value string) bool {
	for _, after := range strings.Split(value, "$")[1:] {
		name := strings.TrimLeft(after, "({")
		name = word.prefixOf(name)
		if len(name) >= 3 && !lower.occursIn(name) && (upper | underscore).spells(name[:3]) {
			return true
		}
	}
	verbs := strings.Count(value, "%s") + strings.Count(value, "%d") + strings.Count(value, "%v")
	isPattern := containsAnyOf(value, ".*", "(?", "a-z", "A-Z", "0-9")
	isEnclosed := isOneOf(head(value, 1)+tail(value, 1), "{}", "<>")
	return verbs > 1 || isPattern || isEnclosed || containsAnyOf(value, "://", "{{", "]=")
}
