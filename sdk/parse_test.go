package sdk

import (
	"encoding/json"
	"strings"
	"testing"
)

// The standard library is the judge of what is JSON, and of what a payload's command is.
func FuzzParseAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input" : {"command":"a\n\u00e9","x":[{}]},"n":1e3}`,
		`{"hook_event_name":"Stop","tool_input":[1],"prompt":{"a":1}} `,
		`{"hook_event_name":"Stop",}`, `{"hook_event_name":"Stop"}}`, `{"hook_event_name":"Stop"]`, `{"a"::1}`, `:{}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, payload string) {
		var e Event
		err := e.parse([]byte(payload))
		valid := json.Valid(e.payload)
		isWronglyTaken := !valid && err == nil
		isWronglyRefused := valid && err != nil && strings.Contains(err.Error(), "not JSON")
		if isWronglyTaken || isWronglyRefused {
			t.Fatalf("%q: valid is %v, and the error %v", payload, valid, err)
		}
		var input map[string]any
		if err == nil && json.Unmarshal(e.RawToolInput(), &input) == nil && strings.Count(payload, "command") == 1 &&
			strings.Count(payload, "tool_input") == 1 {
			if want, _ := input["command"].(string); e.ToolInput.Command != want {
				t.Errorf("%q: the command is %q, want %q", payload, e.ToolInput.Command, want)
			}
		}
	})
}
