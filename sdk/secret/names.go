package secret

import (
	"slices"
	"strings"
)

// nameBefore returns the name that text ends with, less its quotes and a type such as ": string".
func nameBefore(text string) string {
	text = strings.TrimRight(text, " \t]\\"+quotes)
	name := base64URL.suffixOf(text)
	if name == "string" || name == "String" || name == "str" {
		return base64URL.suffixOf(strings.TrimRight(strings.TrimSuffix(text, name), " :&"))
	}
	return name
}

// isSecretName judges a name by its last words: api_key is one, key_id and token_hash are not.
func isSecretName(name string) bool {
	var before, last string
	for part := range parts(name) {
		if isOneOf(part, "public", "publishable", "pub", "example", "fake", "dummy") {
			return false
		}
		if !digit.spells(part) {
			before, last = last, part
		}
	}
	switch {
	case isOneOf(last, "token"):
		return !isOneOf(before, "page", "next", "continuation", "sync", "cancellation", "csrf", "idempotency", "key")
	case isOneOf(last, "key"):
		isVariable := before != "" && !lower.occursIn(name) // STRIPE_KEY, but not a map's key
		return isOneOf(before, "api", "secret", "access", "private", "auth", "signing", "encryption", "master", "license", "app", "service") ||
			isVariable && !isOneOf(before, "cache", "storage", "primary", "foreign", "partition", "sort", "site", "gpg", "idempotency")
	case isOneOf(last, "base"):
		return isOneOf(before, "key") // Rails: secret_key_base
	}
	return isPasswordName(last) || isOneOf(last, "secret", "apikey", "secretkey", "accesskey", "authtoken", "accesstoken", "credential", "credentials", "auth")
}

func isPasswordName(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, "password") || isOneOf(lower.suffixOf(name), "passwd", "pass", "pwd", "passphrase")
}

func isOneOf(word string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return len(w) == len(word) && strings.EqualFold(w, word) })
}
