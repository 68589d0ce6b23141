package options

import (
	"slices"
	"testing"
)

func TestChangesAreToldSettingBySetting(t *testing.T) {
	before := `{"a": {"mode": "watch", "allow": ["x", "y z"], "modes": {"r": "ask"},
		"rules": [{"name": "same", "run": ["p"]}, {"name": "grows", "run": ["q"], "say": "No, thanks."}]}}`
	after := `{"hooks": {"b": {"limit": 3, "files": []}, "a": {"mode": "enforce", "allow": ["x", "w"],
		"rules": [{"name": "grows", "run": ["q", "r s"]}, {"run": ["p"], "name": "same"}]}}}`
	want := []Change{
		{"a", "allow", `"y z"`, ""},
		{"a", "modes r", "ask", ""},
		{"a", "mode", "watch", "enforce"},
		{"a", "allow", "", "w"},
		{"a", "rules grows", `run q; say "No, thanks."`, `run q, "r s"`},
		{"b", "limit", "", "3"},
		{"b", "files", "", "none"},
	}
	if got := Changes([]byte(before), []byte(after)); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
