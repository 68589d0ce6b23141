package secretguard

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/secret"
)

// masked is a JSON value of any shape, with the secrets in its strings replaced.
type masked struct {
	value any
	// found are the secrets that were replaced, and masks those that the original held masked already.
	found, masks []secret.Match
	// paths are the strings whose keys say that they may name a file.
	paths []string

	masker *secret.Masker
	// byNeighbours has the strings that only their keys or neighbours show to be secrets.
	byNeighbours map[string]secret.Match
}

func maskJSON(masker *secret.Masker, data json.RawMessage) (m masked, err error) {
	if len(data) == 0 {
		return m, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // a float64 would round large ids
	if err = decoder.Decode(&m.value); err == nil {
		m.masker, m.byNeighbours = masker, secretMembers(data)
		m.value = m.mask("", m.value)
	}
	return m, err
}

// secretMembers reads a structure as a store would print it, since {"password": ...} is known by its
// key alone, and a "Value" by the "Type": "SecureString" beside it.
func secretMembers(data json.RawMessage) map[string]secret.Match {
	var indented bytes.Buffer
	if json.Indent(&indented, data, "", "  ") != nil {
		return nil
	}
	var short strings.Builder // a long string is no bare secret, and is searched on its own
	for line := range strings.Lines(indented.String()) {
		if len(line) <= 4096 {
			short.WriteString(line)
		}
	}
	text, members := short.String(), map[string]secret.Match{}
	for _, match := range secret.Find(text) {
		var value string
		if json.Unmarshal([]byte(`"`+text[match.Start:match.End]+`"`), &value) == nil {
			members[value] = match
		}
	}
	return members
}

func (m *masked) mask(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range slices.Sorted(maps.Keys(value)) {
			if text, isText := value[member].(string); isText && namesFiles(key) {
				m.paths = append(m.paths, text)
			}
			if !isEncodedMedia(value, member) {
				value[member] = m.mask(member, value[member])
			}
		}
	case []any:
		for i := range value {
			value[i] = m.mask(key, value[i])
		}
	case string:
		if namesFiles(key) {
			m.paths = append(m.paths, value)
		}
		return m.maskString(value)
	}
	return value
}

func namesFiles(key string) bool {
	key = strings.ToLower(key)
	isInKey := func(word string) bool { return strings.Contains(key, word) }
	return key == "uri" || slices.ContainsFunc([]string{"path", "file", "attachment"}, isInKey)
}

// isEncodedMedia reports whether a member is the base64 of an image or a sound, which a mask would only break.
func isEncodedMedia(object map[string]any, member string) bool {
	switch member {
	case "base64", "blob":
		return true
	case "stdout":
		return object["isImage"] == true
	case "data":
		return object["type"] == "image" || object["type"] == "audio" || object["type"] == "base64"
	}
	return false
}

func (m *masked) maskString(text string) string {
	m.masks = append(m.masks, secret.Masks(text)...)
	if match, ok := m.byNeighbours[text]; ok && len(m.masker.Find(text)) == 0 {
		m.found = append(m.found, match)
		return "[masked:" + match.Kind + "]"
	}
	found := m.masker.Find(text)
	if len(found) == 0 {
		return text
	}
	m.found = append(m.found, found...)
	return m.masker.Mask(text)
}
