package secret

import (
	b64 "encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rba/rba/internal/escapes"
)

// encoded returns the value as it stands in a URL, in a quoted string, and within base64, such as that of a
// Basic header.
func (v Value) encoded() (others []Value) {
	const longest = 200
	if len(v.Text) < minSlice || len(v.Text) > longest || isCommon(v.Text) {
		return nil
	}
	for _, escaped := range escapedSpellings(v.Text) {
		if other := (Value{v.Name, escaped}); other != v && !slices.Contains(others, other) {
			others = append(others, other)
		}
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

// escapedSpellings are those of URLs, tracebacks, JSON and HTML.
func escapedSpellings(text string) []string {
	if (base64URL | dot).spells(text) {
		return nil
	}
	inside := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	inGoJSON, _ := json.Marshal(text) // a string always has a spelling
	inJSON := inside(strconv.Quote(text))
	inRepr := strings.ReplaceAll(inJSON, `\"`, `"`)
	inHTML := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;").Replace(text)
	return []string{
		percentEncoded(text), escapes.PercentDecoded(text),
		inJSON, inside(strconv.QuoteToASCII(text)), inside(string(inGoJSON)), strings.ReplaceAll(inJSON, "/", `\/`),
		inRepr, strings.ReplaceAll(inRepr, "'", `\'`), escapedBytes(inRepr),
		inHTML, strings.ReplaceAll(inHTML, "'", "&#x27;"), strings.ReplaceAll(inHTML, "'", "&#39;"),
	}
}

// escapedBytes spells what is not ASCII as Python does in b'...'.
func escapedBytes(text string) string {
	return escape(text, `\x%02x`, func(c byte) bool { return c < utf8.RuneSelf })
}

func percentEncoded(text string) string { return escape(text, "%%%02X", (base64URL | dot | tilde).has) }

func escape(text, format string, isKept func(byte) bool) string {
	var escaped []byte
	for _, c := range []byte(text) {
		if isKept(c) {
			escaped = append(escaped, c)
		} else {
			escaped = fmt.Appendf(escaped, format, c)
		}
	}
	return string(escaped)
}
