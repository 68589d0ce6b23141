package secret

import (
	"slices"
	"strings"
)

// isPlaceholder reports whether a person typed value, in place of something random, to stand for a secret.
func isPlaceholder(value string) bool {
	isWords := len(value) >= 20 && (lower | underscore).occursIn(value) && wordShare(value) > 0.85
	return isWords || isMarkedAsPlaceholder(value)
}

func isMarkedAsPlaceholder(value string) bool {
	return strings.Trim(value, head(value, 1)) == "" || containsAnyOf(strings.ToLower(value),
		"example", "placeholder", "redacted", "changeme", "your_", "your-", "xxxxxx", "00000000", "****", "...")
}

// isPhrase reports whether value is short pieces of which many are words, as "sk-test-key-123" is.
func isPhrase(value string) bool {
	return (dash|underscore|dot).count(value) >= 2 && longestRun(value) <= 10 && wordShare(value) >= 0.35
}

// isPlaceholderUUID knows the UUIDs of documentation: the two that everyone copies, and those typed by hand.
func isPlaceholderUUID(value string) bool {
	if !isUUID(value) {
		return false
	}
	isFamiliar := isOneOf(value[:8], "123e4567", "550e8400", "12345678", "a1b2c3d4", "1a2b3c4d", "01234567")
	return isFamiliar || distinctBytes(value) < 10
}

// isSample reports whether value, where a person might have chosen a password, only stands for one.
func isSample(value string) bool {
	return isMarkedAsPlaceholder(value) || isStockPassword(value) || isInstruction(value)
}

// isInstruction reports whether value is words that tell the reader to put a secret there, or that it is none.
func isInstruction(value string) bool {
	if !strings.ContainsAny(value, "-_ ") || wordShare(value) < 0.5 {
		return false
	}
	for part := range parts(value) {
		if isOneOf(part, "change", "replace", "insert", "enter", "your", "todo", "dummy", "fake", "sample", "here",
			"insecure", "not", "dev", "development", "test", "testing", "local", "string", "generate") {
			return true
		}
	}
	return false
}

// stockWords are those of which documentation and local set-ups make their passwords. Of two with the
// same start, the longer comes first.
var stockWords = []string{
	"password", "passwd", "passphrase", "pass", "pwd", "secret", "token", "key", "api", "auth", "username", "user",
	"admin", "root", "guest", "postgresql", "postgres", "mysql", "mariadb", "redis", "mongodb", "mongo", "minio",
	"rabbitmq", "elastic", "docker", "database", "db", "my", "your", "the", "some", "here", "testing", "test",
	"development", "dev", "localhost", "local", "dummy", "foo", "bar", "baz", "word", "access", "oauth", "basic",
	"secure", "strong", "x", "opensesame", "changeit", "default", "demo", "super", "app", "string", "value", "todo",
	"new", "old",
}

// isStockPassword reports whether password is made of stock words, such as "mypassword" or "test_pass123".
func isStockPassword(password string) bool {
	rest := strings.ToLower(password)
	for _, spelling := range [...][2]string{{"%40", "a"}, {"@", "a"}, {"ssw0rd", "ssword"}, {"s3cr3t", "secret"}} {
		rest = strings.ReplaceAll(rest, spelling[0], spelling[1])
	}
	for {
		if rest = strings.TrimLeft(rest, "0123456789_-.!%"); rest == "" {
			return true
		}
		i := slices.IndexFunc(stockWords, func(word string) bool { return strings.HasPrefix(rest, word) })
		if i < 0 {
			return false
		}
		rest = rest[len(stockWords[i]):]
	}
}

// isReference reports whether value says where a secret is kept: a variable, a template, a file or a mask.
func isReference(value string) bool {
	switch {
	case hasAnyPrefix(value, "${", "$(", "{{", "#{", "%(", "<%", "`", maskStart, "op://", "ENC[", "encrypted:"):
		return true
	case hasAnyPrefix(value, "$", "%"):
		name := strings.Trim(value, "$%")
		return digit.spells(name) || (upper | digit | underscore).spells(name) || (lower | underscore).spells(name)
	case hasAnyPrefix(value, "<", "{", "["):
		isData := symbol.occursIn(value) || strings.Contains(value, `"`)
		return strings.ContainsAny(tail(value, 1), ">}]") && !isData
	case strings.HasPrefix(value, "/"):
		return !looksRandom(value) || longestRun(value) < 12
	}
	return hasAnyPrefix(value, "./", "../", "~/")
}

// isSwitch reports whether value turns something on or off, or counts something.
func isSwitch(value string) bool {
	return isOneOf(value, "true", "false", "yes", "no", "on", "off", "null", "nil", "none", "n/a", "undefined", "-") ||
		(len(value) <= 3 && digit.spells(value))
}
