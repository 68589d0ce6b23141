package claude

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/rba/rba/sdk"
)

func TestTheSDKReadsWhatTheClientSends(t *testing.T) {
	read := func(payload Payload) *sdk.Event {
		stdin, err := json.Marshal(payload)
		if err != nil {
			t.Fatal(err)
		}
		var event *sdk.Event
		runner := sdk.Runner{Hook: func(e *sdk.Event) sdk.Verdict { event = e; return sdk.Pass() }}
		if verdict := runner.Verdict(sdk.Process{Stdin: bytes.NewReader(stdin)}); verdict != sdk.Pass() {
			t.Fatalf("%s: %s", stdin, verdict.Reason)
		}
		return event
	}
	for _, event := range Events {
		if got := read(Sample(event.Name, "Bash")); got.Name != event.Name || got.SessionID == "" || got.Cwd == "" {
			t.Errorf("%s was read as %+v", event.Name, got)
		}
	}
	for _, tool := range append([]string{SampleMCPTool}, Tools...) {
		payload := Sample(sdk.PostToolUse, tool)
		got := read(payload)
		typed, _ := json.Marshal(got.ToolInput)
		var fields, sent map[string]any
		if json.Unmarshal(typed, &fields) != nil || json.Unmarshal(got.RawToolInput(), &sent) != nil || got.ToolResponse == nil {
			t.Fatalf("%s was read as %+v", tool, got)
		}
		for _, key := range []string{"command", "file_path", "content", "new_string", "notebook_path", "url", "query", "skill"} {
			if fields[key] != sent[key] {
				t.Errorf("%s: %s is %v, and was read as %v", tool, key, sent[key], fields[key])
			}
		}
	}
}
