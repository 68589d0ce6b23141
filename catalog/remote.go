package catalog

import (
	"cmp"
	"net/url"
	"strings"
)

// SplitRef parts a repository from its #ref. A # before the @ of a URL belongs to a password.
func SplitRef(from string) (place, ref string) {
	start := 0
	if scheme, rest, ok := strings.Cut(from, "://"); ok {
		authority, _, _ := strings.Cut(rest, "/")
		start = len(scheme) + len("://") + strings.LastIndex(authority, "@") + 1
	}
	place, ref, _ = strings.Cut(from[start:], "#")
	return from[:start] + place, ref
}

// splitCredentials parts a URL from its secrets. It does not use net/url, which rejects the very
// passwords that people forget to escape. Over SSH, the user's name is part of the address.
func splitCredentials(remote string) (address string, secrets []string) {
	scheme, rest, ok := strings.Cut(remote, "://")
	if !ok || scheme == "file" {
		return remote, nil
	}
	authority, _, _ := strings.Cut(rest, "/")
	at := strings.LastIndex(authority, "@")
	if _, err := url.Parse(scheme + "://" + authority); err != nil && at < 0 {
		at = strings.LastIndex(rest, "@") // the password has a slash
	}
	if at >= 0 {
		user, password, _ := strings.Cut(rest[:at], ":")
		secrets = []string{cmp.Or(password, user), rest[:at]}
		if rest = rest[at+1:]; strings.Contains(scheme, "ssh") {
			rest, secrets = user+"@"+rest, []string{password}
		}
	}
	rest, query, _ := strings.Cut(rest, "?")
	return scheme + "://" + rest, append(secrets, query)
}

// WithoutCredentials returns a git URL, which has no #ref, as it may be stored and shown.
func WithoutCredentials(remote string) string {
	address, _ := splitCredentials(remote)
	return address
}

// Redact takes a URL's secrets out of what git said about it.
func Redact(message, remote string) string {
	address, secrets := splitCredentials(remote)
	message = strings.ReplaceAll(message, remote, address)
	for _, secret := range secrets {
		decoded, _ := url.PathUnescape(secret)
		for _, form := range []string{secret, decoded} {
			if form != "" {
				message = strings.ReplaceAll(message, form, "***")
			}
		}
	}
	return message
}
