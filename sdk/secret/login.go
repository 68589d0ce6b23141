package secret

import (
	"slices"
	"strings"
)

// loginsIn returns the passwords that stand beside a user's name, in the ways that any program may take them:
// -u NAME -p PASSWORD, --auth NAME:PASSWORD, and NAME:PASSWORD@HOST.
func loginsIn(args []argument) (found []argument) {
	word := func(i int) string {
		if i < 0 || i >= len(args) {
			return ""
		}
		return args[i].text
	}
	for i, arg := range args {
		switch {
		case isOneOf(word(i-1), "-p", "/p") && (isUserFlag(word(i-3)) || isUserFlag(word(i+1))):
			usesPOtherwise := func(arg argument) bool { return slices.Contains(otherUsesOfP, arg.text) }
			isPort := (digit | colon | dot).spells(arg.text)
			if !isPort && !slices.ContainsFunc(args[max(0, i-maxArguments):i], usesPOtherwise) {
				found = append(found, arg)
			}
		case isOneOf(word(i-1), "--auth", "--basic-auth", "--credentials", "--creds"):
			if user, _, ok := strings.Cut(arg.text, ":"); ok {
				found = append(found, arg.from(len(user)+1))
			}
		default:
			if password, ok := passwordBeforeHost(arg); ok {
				found = append(found, password)
			}
		}
	}
	return found
}

func isUserFlag(word string) bool { return isOneOf(word, "-u", "/u", "--user", "--username") }

// passwordBeforeHost reads an address with no scheme, such as Go's app:PASSWORD@tcp(db)/shop.
func passwordBeforeHost(arg argument) (argument, bool) {
	login, host, ok := cutLast(arg.text, "@")
	if !ok || !alnum.occursIn(head(host, 1)) || isDigest(host) {
		return argument{}, false
	}
	name, password, _ := strings.Cut(login, ":")
	user := base64URL.suffixOf(name)
	isVersion := digit.spells(head(strings.TrimPrefix(host, "v"), 1)) && strings.Count(host, ".") < 3
	if user == "" || isVersion || strings.ContainsAny(login, " \n") || strings.Contains(password, "/") {
		return argument{}, false
	}
	isMember := user == "user" && strings.Contains(host, ".") && (lower | dot).spells(password) // of Google's IAM
	return argument{password, arg.start + len(name) + 1}, !isMember && !slices.Contains(nameSchemes, user)
}
