package claude

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

func TestAHandlerLosesNothingByPassingThrough(t *testing.T) {
	const text = `{"type":"command","command":"a","args":[],"timeout":0.5,"Timeout":9,"statusMessage":"Checking"}`
	var h Handler
	if err := json.Unmarshal([]byte(text), &h); err != nil {
		t.Fatal(err)
	}
	if got, err := json.Marshal(h); err != nil || string(got) != text {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestReadEventMapKeepsWhatIsSoundAndReportsTheFirstFault(t *testing.T) {
	const sound = `"Stop": [{"hooks": [{"type": "command", "command": "ok"}]}]`
	for broken, want := range map[string]string{
		`"PreToolUse": {}`:                                              "an event must hold a list",
		`"PreToolUse": [{"type": "command"}]`:                           `a group must have a "hooks" list`,
		`"PreToolUse": [{"matcher": null, "hooks": []}]`:                "a matcher must be text",
		`"PreToolUse": [{"hooks": [{"command": "x"}]}]`:                 `a handler must have a "type"`,
		`"PreToolUse": [{"hooks": [{"type": "http", "timeout": "5"}]}]`: `"timeout" has the wrong type`,
	} {
		doc, err := jsondoc.Parse([]byte("{" + broken + "," + sound + "}"))
		if err != nil {
			t.Fatal(err)
		}
		listed, err := ReadEventMap(doc, doc.Root)
		if len(listed) != 1 || listed[0].Handler.Command != "ok" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, %v", broken, listed, err)
		}
	}
}

func TestUnregisterUndoesRegister(t *testing.T) {
	ours := []Registration{
		{Event: sdk.PreToolUse, Matcher: "Bash", Handler: Handler{Type: Command, Command: "ours 1"}},
		{Event: sdk.Stop, Handler: Handler{Type: Command, Command: "ours 2"}},
		{Event: sdk.PreToolUse, Matcher: "Bash", Handler: Handler{Type: Command, Command: "ours 3"}},
	}
	for before, keep := range map[string][]string{
		"{}": nil,
		"{\n\t\"hooks\": {\n\t\t\"Stop\": [{\"hooks\": [{\"type\": \"command\", \"command\": \"theirs\"}]}]\n\t}\n}": nil,
		`{"hooks":{"Stop":[]},"env":{}}`: {"/hooks/Stop"},
	} {
		doc, err := jsondoc.Parse([]byte(before))
		if err == nil {
			doc, err = Register(doc, ours)
		}
		if err != nil {
			t.Fatal(err)
		}
		if groups := doc.Root.Find("/hooks/PreToolUse").Items(); len(groups) != 1 || len(groups[0].Get("hooks").Items()) != 2 {
			t.Errorf("handlers that share a matcher are not in one group:\n%s", doc.Data)
		}
		doc, err = Unregister(doc, func(r Registration) bool { return strings.HasPrefix(r.Handler.Command, "ours") }, keep...)
		if err != nil || string(doc.Data) != before {
			t.Errorf("got %q, %v; want %q", doc.Data, err, before)
		}
	}
}

func TestTheSDKKnowsEveryEvent(t *testing.T) {
	for _, event := range Events {
		if !event.Name.Known() || event.Name.AboutTool() != (event.MatchField == "tool_name") {
			t.Errorf("the SDK and the model of the client disagree on %s", event.Name)
		}
	}
}
