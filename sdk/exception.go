package sdk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rba/rba/internal/wildcard"
	"github.com/rba/rba/sdk/records"
)

// subject returns what a verdict is about. A file is named from the project's root, so that an
// exception for it holds in every clone.
func (v Verdict) subject(e *Event) string {
	if subject := cmp.Or(v.Subject, e.ToolInput.Command); subject != "" {
		return subject
	}
	file := e.ToolInput.File()
	if name, err := filepath.Rel(e.Root(), file); err == nil && filepath.IsLocal(name) {
		return filepath.ToSlash(name)
	}
	return cmp.Or(file, e.ToolInput.URL)
}

// unlessExcepted turns an objection that the options except into a pass.
func (v Verdict) unlessExcepted(e *Event) Verdict {
	if !v.objects() || !e.Excepts(v.Rule, v.subject(e)) {
		return v
	}
	return Verdict{Reason: "An exception in the options lets it pass.", Output: v.Output}
}

// loggedException returns the hook's own exception, or else one for the subject as the log has it.
// The hook's is passed over if it holds a secret: masked, it would be of no use.
func (v Verdict) loggedException(e *Event) json.RawMessage {
	if !v.objects() || v.Rule == records.FailureRule {
		return nil
	}
	data, err := marshalRewrite(v.Exception)
	var decoded any
	if err == nil && len(data) <= maxSubject && json.Unmarshal(data, &decoded) == nil && !e.holdsSecret(decoded) {
		return plainJSON(v.Exception)
	}
	subject := e.maskedSubject(v.subject(e))
	if subject == "" || e.state.owns("except") {
		return nil
	}
	except := map[string][]string{cmp.Or(v.Rule, anyRule): {wildcard.Quote(subject)}}
	return plainJSON(commonOptions{Except: except})
}

// plainJSON writes && and > as they are, since people read the result. The value is known to marshal.
func plainJSON(value any) json.RawMessage {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSpace(data.Bytes())
}

func (e *Event) holdsSecret(value any) bool {
	switch value := value.(type) {
	case string:
		return e.Secrets().MaskForLog(value) != value
	case []any:
		return slices.ContainsFunc(value, e.holdsSecret)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), e.holdsSecret)
	}
	return false
}
