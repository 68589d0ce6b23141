package secret

import "strings"

const maxName = 80

// A nameEnd holds the last two words of a name that say what it is for: those of
// STRIPE_API_KEY_PROD_2 are "API" and "KEY".
type nameEnd struct {
	before, last string
	public       bool // some word says that the value is no secret
}

func endOf(name string) (end nameEnd) {
	for part := range parts(name) {
		if isOneOf(part, "public", "publishable", "pub", "example", "fake", "dummy", "existing", "hashed") {
			end.public = true
		}
		isQualifier := isOneOf(part, "value", "string", "str", "prod", "production", "staging", "live", "dev", "old", "new")
		if !digit.spells(part) && !isQualifier {
			end.before, end.last = end.last, part
		}
	}
	return end
}

// isSecretName judges a name by its last words: api_key is one, key_id and token_hash are not.
func isSecretName(name string) bool {
	if isBundlerHost(name) || endsWithOneOf(name, "sonar.login", "sonar_login") {
		return true
	}
	if !mayBeSecretName(name) {
		return false
	}
	end := endOf(name)
	switch {
	case end.public:
		return false
	case isOneOf(end.last, "token"):
		return !isBookmark(end.before) && (!isReceipt(end.before) || !lower.occursIn(name))
	case isOneOf(end.last, "key"):
		isVariable := end.before != "" && !lower.occursIn(name) // STRIPE_KEY, but not a map's key
		return isSecretKind(end.before) || (isVariable && !isPlainKind(end.before))
	case isOneOf(end.last, "base"):
		return isOneOf(end.before, "key") // Rails: secret_key_base
	case isOneOf(end.last, "credential", "credentials", "creds", "auth", "authorization"):
		return true
	}
	return end.isPassword() || endsWithOneOf(end.last,
		"secret", "apikey", "secretkey", "accesskey", "privatekey", "authtoken", "apitoken", "accesstoken")
}

// mayBeSecretName spares most names the cost of being split into words. Each secret's name has one of these pairs.
func mayBeSecretName(name string) bool {
	const toLower = 'a' - 'A'
	for i := 1; i < len(name); i++ {
		switch [2]byte{name[i-1] | toLower, name[i] | toLower} {
		case [2]byte{'k', 'e'}, [2]byte{'c', 'r'}, [2]byte{'a', 'u'}, [2]byte{'s', 's'}, [2]byte{'p', 'w'}:
			return true
		}
	}
	return false
}

// isBookmark reports whether a token of this kind only marks a place or a request, as a "page" token does.
func isBookmark(word string) bool {
	return isOneOf(word, "page", "next", "continuation", "sync", "cancellation", "csrf", "authenticity", "idempotency",
		"pagination", "sequence", "starting", "forward", "backward")
}

// isReceipt knows the tokens that an API hands back for the next step. In a variable's name these words mean more.
func isReceipt(word string) bool {
	return isOneOf(word, "request", "change", "update", "lock", "task", "action", "import", "export", "grant")
}

// isSecretKind reports whether a key of this kind is a secret, as an "api" key is.
func isSecretKind(word string) bool {
	return isOneOf(word, "api", "secret", "access", "private", "auth", "signing", "encryption", "master", "license",
		"app", "service", "account", "admin", "consumer", "subscription", "hmac", "jwt", "webhook", "unseal", "role")
}

func isPlainKind(word string) bool {
	return isOneOf(word, "cache", "storage", "primary", "foreign", "partition", "sort", "site", "gpg", "idempotency")
}

// isBundlerHost knows the names under which Bundler keeps a login, such as BUNDLE_GEMS__ACME__COM.
func isBundlerHost(name string) bool {
	return strings.HasPrefix(name, "BUNDLE_") && containsAnyOf(name, "__COM", "__IO", "__ORG", "__NET", "__DEV")
}

func isPasswordName(name string) bool { return endOf(name).isPassword() }

func (end nameEnd) isPassword() bool {
	return endsWithOneOf(end.last, "password", "passwd", "passphrase", "storepass", "keypass", "requirepass") ||
		isOneOf(end.last, "pass", "pwd", "pw", "bindpw", "rootpw", "masterauth")
}

// isPlainName reports whether name is that of a setting which is no secret, even among secrets.
func isPlainName(name string) bool {
	end := endOf(name)
	return end.public || isOneOf(end.last,
		"id", "ids", "uuid", "sid", "arn", "accessor", "tenant", "account", "project", "org", "name", "user", "username",
		"login", "email", "host", "hostname", "server", "domain", "address", "addr", "port", "url", "uri", "endpoint",
		"region", "zone", "bucket", "database", "db", "dbname", "schema", "table", "queue", "topic", "engine", "driver",
		"path", "file", "dir", "version", "release", "tag", "image", "model", "sha", "commit", "hash", "digest",
		"checksum", "fingerprint", "serial", "number", "env", "environment", "mode", "level", "type", "algorithm", "alg",
		"encoding", "charset", "title", "description", "prefix", "time", "at", "date", "ttl", "duration", "timeout",
		"metadata", "cert", "certificate", "crt", "data", "namespace", "context", "cluster")
}

func endsWithOneOf(word string, ends ...string) bool {
	for _, end := range ends {
		if strings.EqualFold(tail(word, len(end)), end) {
			return true
		}
	}
	return false
}
