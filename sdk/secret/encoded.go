package secret

import (
	b64 "encoding/base64"
	"fmt"
	"strings"
)

// encoded returns the value as it stands in a URL, and within base64, such as that of a Basic header.
func (v Value) encoded() (others []Value) {
	const longest = 200
	if len(v.Text) < minSlice || len(v.Text) > longest || isCommon(v.Text) {
		return nil
	}
	if escaped := percentEncoded(v.Text); escaped != v.Text {
		others = append(others, Value{v.Name, escaped})
	}
	// base64 takes three bytes at a time, so its spelling depends on how many come before the value. The
	// letters at either end depend on the neighbours too.
	for before, mixed := range [...]int{0, 2, 3} {
		padded := strings.Repeat(" ", before) + v.Text
		letters := b64.RawStdEncoding.EncodeToString([]byte(padded))
		others = append(others, Value{v.Name, letters[mixed : len(padded)*4/3]})
	}
	return others
}

func percentEncoded(text string) string {
	var escaped []byte
	for _, c := range []byte(text) {
		if (base64URL | dot | tilde).has(c) {
			escaped = append(escaped, c)
		} else {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		}
	}
	return string(escaped)
}
