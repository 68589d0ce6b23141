package messages

import (
	"fmt"
	"net/http"
	"strings"
	"unicode"
)

// ParseHeaders reads ANTHROPIC_CUSTOM_HEADERS as Claude Code does: one "Name: Value" a line, where a
// line with no colon is skipped and the last of two equal names wins. Its error repeats no value.
func ParseHeaders(text string) (http.Header, error) {
	headers := http.Header{}
	for i, line := range strings.Split(text, "\n") {
		name, value, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		name = strings.TrimFunc(name, isBlank)
		if name == "" || strings.ContainsFunc(name, isNotInName) {
			return nil, fmt.Errorf("line %d does not start with a header's name", i+1)
		}
		var latin1 []byte
		for _, r := range strings.TrimFunc(value, isBlank) {
			if isNotInValue(r) {
				return nil, fmt.Errorf("line %d holds %U, which a header cannot carry", i+1, r)
			}
			latin1 = append(latin1, byte(r))
		}
		headers.Set(name, string(latin1))
	}
	return headers, nil
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

func isNotInName(r rune) bool {
	return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/;<=>?@[\]{}`, r)
}

func isNotInValue(r rune) bool { return r > unicode.MaxLatin1 || (unicode.IsControl(r) && r != '\t') }
