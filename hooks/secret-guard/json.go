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
	value   any
	found   []secret.Match
	hadMask bool // the original held a mask already
}

func maskJSON(data json.RawMessage) (m masked, err error) {
	if len(data) == 0 {
		return m, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // a float64 would round large ids
	if err = decoder.Decode(&m.value); err == nil {
		m.value = m.mask("", m.value)
	}
	return m, err
}

func (m *masked) mask(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		if value["isImage"] == true {
			break // a mask inside an image's base64 would only break it
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if key != "base64" {
				value[key] = m.mask(key, value[key])
			}
		}
	case []any:
		for i := range value {
			value[i] = m.mask(key, value[i])
		}
	case string:
		return m.maskString(key, value)
	}
	return value
}

// maskString reads a string together with its key, since {"password": ...} is known by the key alone.
func (m *masked) maskString(key, text string) string {
	m.hadMask = m.hadMask || secret.CountMasks(text) > 0
	if found := secret.Find(text); len(found) > 0 {
		m.found = append(m.found, found...)
		return secret.Mask(text)
	}
	if strings.ContainsAny(text, " \n") {
		return text
	}
	before := key + `: "`
	found := secret.Find(before + text + `"`)
	if len(found) == 0 {
		return text
	}
	m.found = append(m.found, found...)
	return strings.TrimSuffix(strings.TrimPrefix(secret.Mask(before+text+`"`), before), `"`)
}
