package toollog

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strings"

	"github.com/rba/rba/sdk/secret"
)

// An input is a call's arguments with their secrets masked. Their shape is the tool's own.
type input map[string]any

func maskedInput(masker *secret.Masker, raw json.RawMessage) input {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber() // so that a long number is hashed as it was written
	arguments := map[string]any{}
	_ = decoder.Decode(&arguments) // a call with no object of arguments is still worth a line
	mask(masker, "", arguments)
	return arguments
}

// mask reads each string together with its name, which can be what marks it as a secret.
func mask(masker *secret.Masker, name string, value any) any {
	switch v := value.(type) {
	case string:
		label := name + "="
		if masked := masker.MaskForLog(v); masked != v || len(v) > maxQuoted {
			return masked
		}
		return strings.TrimPrefix(masker.MaskForLog(label+v), label)
	case []any:
		for i, item := range v {
			v[i] = mask(masker, name, item)
		}
	case map[string]any:
		for key, item := range v {
			v[key] = mask(masker, key, item)
		}
	}
	return value
}

// hash is the same for equal inputs, whatever the order of their keys.
func (in input) hash() string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(in) // it was JSON a moment ago
	sum := sha256.Sum256(bytes.TrimSuffix(text.Bytes(), []byte("\n")))
	return hex.EncodeToString(sum[:])
}

// text returns the first of the named arguments that is a string.
func (in input) text(names ...string) string {
	for _, name := range names {
		if text, ok := in[name].(string); ok {
			return text
		}
	}
	return ""
}
