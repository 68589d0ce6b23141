package socketcheck

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/records"
)

func TestEachObjectionHasItsRuleAndAnExceptionThatLiftsOnlyIt(t *testing.T) {
	for _, c := range []struct{ command, rule, subject, allow, other string }{
		{"npm i evil", "malware", "npm:evil@2.0.0", "npm:evil@2.0.0", "npm i evil@1"},
		{"npm i forbidden", "policy", "npm:forbidden@2.0.0", "npm:forbidden@2.0.0", "pip install forbidden"},
		{"npm i leaky", "findings", "npm:leaky@2.0.0", "npm:leaky@2.0.0", "npm i leaky@1"},
		{"npm i unpublished", "unchecked", "npm:unpublished", "npm:unpublished", "npm i unpublished-too"},
		{"npm i turned@1", "new-package", "npm:turned@1.4.0", "npm:turned", "npm i turned@2"},
		{"pip install A_b -i https://corp.example", "private", "pypi:a-b", "pypi:a-b", "npm i a-b"},
		{"npm i acme/widget", "address", "acme/widget", "acme/widget", "npm i acme/other"},
		{"npm i $TOOL", "unknown", "$TOOL", "$TOOL", "npm i $OTHER"},
	} {
		w := newWorld(t)
		v := w.Run(hooktest.Bash(c.command))
		exception, _ := json.Marshal(v.Exception)
		if v.Rule != c.rule || v.Subject != c.subject || string(exception) != `{"allow":["`+c.allow+`"]}` {
			t.Errorf("%s: got rule %q, subject %q and %s", c.command, v.Rule, v.Subject, exception)
		}

		w.SetOptions(string(exception))
		w.expect(c.command, sdk.Passed)
		if v := w.Run(hooktest.Bash(c.other)); v.Decision == sdk.Passed {
			t.Errorf("%s lets %s through", exception, c.other)
		}
		w.SetOptions(`{"modes": {"` + c.rule + `": "watch"}}`)
		w.expect(c.command, sdk.Passed)
	}
}

func TestAWatchedRuleHidesNoOtherObjection(t *testing.T) {
	w := newWorld(t)
	w.SetOptions(`{"modes": {"malware": "watch"}}`)
	event, _ := json.Marshal(hooktest.Bash("npm i evil leaky is-odd").With("cwd", w.Root))

	answer := w.Answer(string(event))

	if !strings.Contains(answer.Stdout, `"ask"`) || strings.Count(answer.Stdout, "confirm these packages (") != 1 {
		t.Errorf("want one question, got %+v", answer)
	}
	for _, want := range []string{`"rule":"malware"`, `"rule":"findings"`, `"rule":"new-package"`} {
		if log := w.Read(records.DecisionLog); strings.Count(log, want) != 1 {
			t.Errorf("want %s once in\n%s", want, log)
		}
	}
}

func TestAProjectCanKeepItsNamesFromTheUsersOwnHook(t *testing.T) {
	w := newWorld(t)
	w.ForUser = true
	w.SetOptions(`{"private": ["@acme/*", "Corp_*"], "allow": ["npm:evil@2.0.0"]}`)
	w.expect("npm i @acme/ui && pip install corp.utils", sdk.Asked, "skipped")
	if sent := w.sent(); sent != "" {
		t.Errorf("sent %s", sent)
	}
	w.expect("npm i evil", sdk.Refused)
}
