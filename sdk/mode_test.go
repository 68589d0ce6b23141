package sdk_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

const (
	bundleFile  = ".claude/hooks/policy/" + sdk.BundleOptionsFile
	userFile    = "../.claude/rba.json"
	projectFile = ".claude/rba.json"
	localFile   = ".claude/rba.local.json"
)

// twoRules refuses under the rule "wipe", and asks under the rule "doubt".
func twoRules(*sdk.Event) sdk.Verdict {
	return sdk.All(sdk.Ask("Sure?").About("doubt", "b"), sdk.Pass(), sdk.Refuse("No.").About("wipe", "a"))
}

func (m *team) setOptions(files map[string]string) {
	for file, section := range files {
		m.Write(file, `{"hooks": {"demo": `+section+`}}`)
	}
}

func (m *team) installForUser() { m.Env["RBA_ENTRY"] = filepath.Join(m.Home, ".claude/hooks/demo") }

func callUnder(prompt, command string) string {
	return fmt.Sprintf(`{"hook_event_name":"PreToolUse","session_id":"s","prompt_id":%q,"tool_use_id":"t",`+
		`"tool_name":"Bash","tool_input":{"command":%q,"description":"For %s"}}`, prompt, command, prompt)
}

func TestModes(t *testing.T) {
	type files = map[string]string
	const watch, ask = `{"mode": "watch"}`, `{"mode": "ask"}`
	for _, tt := range []struct {
		name    string
		forUser bool
		files   files
		want    string
	}{
		{"the default", false, nil, "refused"},
		{"watching", false, files{projectFile: watch}, "passed"},
		{"asking", false, files{projectFile: ask}, "asked"},
		{"a watched rule does not hide another", false, files{projectFile: `{"modes": {"wipe": "watch"}}`}, "asked"},
		{"a rule's mode beats the hook's", false,
			files{bundleFile: `{"modes": {"wipe": "enforce"}}`, localFile: watch}, "refused"},
		{"a bundle's mode", false, files{bundleFile: watch}, "passed"},
		{"a file beats a bundle", false, files{bundleFile: watch, userFile: ask}, "asked"},
		{"a misspelt mode loosens nothing", false, files{projectFile: `{"mode": "wach"}`}, "refused"},
		{"nor do broken options", false, files{projectFile: watch, localFile: `{`}, "refused"},
		{"a project cannot loosen the user's hook", true, files{projectFile: watch, localFile: ask}, "refused"},
		{"nor one of its rules", true, files{projectFile: `{"modes": {"wipe": "watch"}}`}, "refused"},
		{"nor can its bundle", true, files{bundleFile: watch}, "refused"},
		{"but it can tighten it", true, files{userFile: watch, projectFile: ask}, "asked"},
		{"the user can loosen it", true, files{userFile: watch}, "passed"},
		{"an exception lifts one rule", false, files{projectFile: `{"except": {"wipe": ["a", "b"]}}`}, "asked"},
		{"and one subject", false, files{projectFile: `{"except": {"wipe": ["ab"]}}`}, "refused"},
		{"exceptions add up", false,
			files{bundleFile: `{"except": {"wipe": ["a"]}}`, localFile: `{"except": {"doubt": ["*"]}}`}, "passed"},
		{"a project makes none to the user's hook", true, files{projectFile: `{"except": {"*": ["*"]}}`}, "refused"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			m := newTeam(t, guard("demo", twoRules))
			m.setOptions(tt.files)
			if tt.forUser {
				m.installForUser()
			}
			if got := m.outcome(bashCall); got != tt.want {
				t.Errorf("%s, want %s", got, tt.want)
			}
		})
	}
}

func TestAHookKeepsItsOwnOptionCalledMode(t *testing.T) {
	m := newTeam(t, guard("demo", func(e *sdk.Event) sdk.Verdict {
		var own struct{ Mode, Except string }
		err := e.Options(&own)
		return sdk.Refuse("%v %v", own, err).About("wipe", "a")
	}))
	m.setOptions(map[string]string{projectFile: `{"mode": "watch", "except": "a"}`})
	if got := m.answer(bashCall); got.Code != 2 || got.Stderr != "{watch a} <nil>\n" {
		t.Errorf("got %+v", got)
	}
	m.setOptions(map[string]string{localFile: `{"modes": {"wipe": "ask"}}`})
	if got := m.outcome(bashCall); got != "asked" {
		t.Errorf("with a mode for its rule: %s", got)
	}
}

func TestExceptedObjectionsDoNotCrowdOutAnother(t *testing.T) {
	many := slices.Repeat([]sdk.Verdict{sdk.Refuse("No.").About("wipe", "a")}, 50)
	m := newTeam(t, guard("demo", always(sdk.All(append(many, sdk.Refuse("No.").About("wipe", "b"))...))))
	m.setOptions(map[string]string{projectFile: `{"except": {"wipe": ["a"]}}`})
	if got := m.outcome(bashCall); got != "refused" {
		t.Errorf("%s, want refused", got)
	}
}

func TestADisabledBundlesOptionsAreOff(t *testing.T) {
	for want, disable := range map[string]string{"passed": "other", "refused": "policy"} {
		m := newTeam(t, guard("demo", twoRules))
		m.setOptions(map[string]string{bundleFile: `{"mode": "watch"}`})
		m.Env["RBA_DISABLE"] = "x," + disable
		byVariable := m.outcome(bashCall)
		m.Env["RBA_DISABLE"] = ""
		m.Write(".claude/rba.lock.json", `{"disabled": ["`+disable+`"]}`)
		if byLock := m.outcome(bashCall); byVariable != want || byLock != want {
			t.Errorf("with %s disabled: %s and %s, want %s", disable, byVariable, byLock, want)
		}
	}
}

func TestTheUsersGuardDoesNotEnforceWhatAProjectWatches(t *testing.T) {
	m := newTeam(t, guard("demo", func(e *sdk.Event) sdk.Verdict {
		var o struct {
			Deny []string `rba:"tighten"`
		}
		if err := e.Options(&o); len(o.Deny) == 0 {
			return sdk.Fail(err)
		}
		return sdk.Refuse("No.")
	}))
	m.installForUser()
	m.setOptions(map[string]string{bundleFile: `{"mode": "watch", "deny": ["ls"]}`})
	const entries = `"entries": {"policy": {"hooks": {"demo": {}}}}`
	for lock, want := range map[string]string{
		"{}": "refused", "{" + entries + "}": "passed", `{"disabled": ["demo"], ` + entries + "}": "refused",
	} {
		m.Write(".claude/rba.lock.json", lock)
		if got := m.outcome(bashCall); got != want {
			t.Errorf("with the lock %s: %s, want %s", lock, got, want)
		}
	}
}

func TestAWatchingGuardThatFailsStopsNothing(t *testing.T) {
	m := newTeam(t, guard("demo", always(sdk.Fail(errors.New("down")))))
	m.setOptions(map[string]string{projectFile: `{"mode": "watch"}`})
	if got, log := m.outcome(bashCall), m.decisions(records.DecisionLog); got != "passed" || log[0].Rule != "failed" {
		t.Errorf("%s, and logged %+v", got, log)
	}
}

func TestTheUsersHookTakesNoCommandFromAProject(t *testing.T) {
	hook := func(e *sdk.Event) sdk.Verdict {
		var o struct {
			Run   []string `json:"run" rba:"trusted"`
			Limit int      `json:"limit"`
		}
		err := e.Options(&o)
		return sdk.Refuse("%v %v", o, err)
	}
	m := newTeam(t, sdk.Runner{Name: "demo", Hook: hook})
	m.setOptions(map[string]string{
		bundleFile: `{"run": ["bundle"]}`, userFile: `{"run": ["user"]}`, projectFile: `{"run": ["project"], "limit": 2}`,
	})
	if got, want := m.answer(bashDone).Stderr, "{[bundle user project] 2} <nil>\n"; got != want {
		t.Errorf("the project's hook got %s, want %s", got, want)
	}
	m.installForUser()
	if got, want := m.answer(bashDone).Stderr, "{[user] 2} <nil>\n"; got != want {
		t.Errorf("the user's hook got %s, want %s", got, want)
	}
}

func TestAPluginBringsItsOwnOptions(t *testing.T) {
	m := newTeam(t, guard("demo", twoRules))
	m.Env["RBA_ENTRY"] = filepath.Join(m.Home, ".claude/plugins/cache/team/policy/1.0.0")
	m.setOptions(map[string]string{filepath.Join(m.Env["RBA_ENTRY"], sdk.BundleOptionsFile): `{"mode": "ask"}`})
	if got := m.outcome(bashCall); got != "asked" {
		t.Errorf("%s, want asked", got)
	}
}

func TestTheDecisionLog(t *testing.T) {
	type line = records.Decision
	except := func(rule, subject string) []byte { return fmt.Appendf(nil, `{"except":{%q:[%q]}}`, rule, subject) }
	excepted := sdk.Refuse("No.").About("wipe", "a")
	excepted.Exception = map[string][]string{"allow": {"a"}}
	for _, tt := range []struct {
		name, options string
		verdict       sdk.Verdict
		want          []line
	}{
		{"a pass leaves no line", "{}", sdk.Warn("Look."), nil},
		{"a refusal, and no question beside it", "{}", twoRules(nil),
			[]line{{Rule: "wipe", Decision: "refused", Mode: "enforce", Subject: "a", Exception: except("wipe", "a")}}},
		{"all that is watched", `{"mode": "watch"}`, twoRules(nil), []line{
			{Rule: "wipe", Decision: "refused", Mode: "watch", Subject: "a", Exception: except("wipe", "a")},
			{Rule: "doubt", Decision: "asked", Mode: "watch", Subject: "b", Exception: except("doubt", "b")},
		}},
		{"the call stands in for a subject", `{"mode": "ask"}`, sdk.Refuse("No."),
			[]line{{Decision: "asked", Mode: "ask", Subject: "ls", Exception: except("*", "ls")}}},
		{"what is excepted", `{"except": {"*": ["*"]}}`, twoRules(nil), nil},
		{"a saved copy", "{}", sdk.Verdict{Saved: "7", Rule: "unsaved"},
			[]line{{Rule: "unsaved", Decision: "saved", Mode: "enforce", Subject: "ls", Copy: "7"}}},
		{"an exception", "{}", excepted, []line{
			{Rule: "wipe", Decision: "refused", Mode: "enforce", Subject: "a", Exception: []byte(`{"allow":["a"]}`)},
		}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			m := newTeam(t, guard("demo", always(tt.verdict)))
			m.setOptions(map[string]string{projectFile: tt.options})
			m.answer(callUnder("p", "ls"))
			m.answer(callUnder("p", "ls")) // as a second scope's copy would
			got := m.decisions(records.DecisionLog)
			for i := range tt.want {
				w := &tt.want[i]
				w.Session, w.Agent, w.Hook, w.Event, w.Tool = "s", "claude", "demo", "PreToolUse", "Bash"
				if i < len(got) && time.Since(got[i].Time) < time.Hour {
					w.Time = got[i].Time
				}
			}
			if !reflect.DeepEqual(got, tt.want) {
				t.Errorf("got  %+v\nwant %+v", got, tt.want)
			}
		})
	}
}

func TestTheLogKeepsNoSecret(t *testing.T) {
	token := "ghp" + "_" + strings.Repeat("aB3xY9", 6)
	m := newTeam(t, guard("demo", func(e *sdk.Event) sdk.Verdict {
		v := sdk.Refuse("Not %s.", e.ToolInput.Command)
		v.Exception = map[string][]string{"allow": {e.ToolInput.Command}}
		return v
	}))
	m.answer(callUnder("p", "deploy "+token))
	m.answer(callUnder("p", strings.Repeat("x ", 490)+token))
	if log := m.Read(records.DecisionLog); strings.Contains(log, token[:12]) || !strings.Contains(log, "deploy [masked") {
		t.Errorf("the log holds %s", log)
	}
	if ignored := m.Read(".claude/logs/.gitignore"); !strings.Contains(ignored, "/decisions.jsonl\n") {
		t.Errorf("git ignores only %s", ignored)
	}
}

func TestThousandsOfObjectionsGiveAShortAnswer(t *testing.T) {
	var many []sdk.Verdict
	for i := range 20_000 {
		many = append(many, sdk.Refuse("Not %d.", i).About("wipe", fmt.Sprint(i)))
	}
	m := newTeam(t, guard("demo", always(sdk.All(many...))))
	if got, log := m.answer(bashCall), m.decisions(records.DecisionLog); len(got.Stderr) > 200 || len(log) != 6 {
		t.Errorf("got %+v and %d lines", got, len(log))
	}
}

func TestALogThatCannotBeWrittenChangesNoVerdict(t *testing.T) {
	for name, spoil := range map[string]func(*team) error{
		"its folder is a file": func(m *team) error { return os.WriteFile(m.Path(".claude/logs"), nil, 0o644) },
		"it is a folder":       func(m *team) error { return os.MkdirAll(m.Path(records.DecisionLog), 0o755) },
		"its folder leads out": func(m *team) error { return os.Symlink(m.Home, m.Path(".claude/logs")) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newTeam(t, guard("demo", always(sdk.Refuse("No."))))
			m.Write(projectFile, "")
			if err := spoil(m); err != nil {
				t.Skip(err)
			}
			if got := m.outcome(callUnder("1", "ls")) + " " + m.outcome(callUnder("2", "ls")); got != "refused asked" {
				t.Errorf("got %s", got)
			}
			if outside := m.decisions(filepath.Join(m.Home, "decisions.jsonl")); outside != nil {
				t.Errorf("wrote outside the project: %+v", outside)
			}
		})
	}
}

func TestTryingReportsEveryHookAndLogsNothing(t *testing.T) {
	m := newTeam(t, guard("calm", always(sdk.Verdict{Reason: "All committed."})), guard("demo", always(sdk.Ask("Sure?"))),
		guard("quiet", always(sdk.Pass())))
	m.Env[records.TryVariable] = filepath.Join(m.Home, "report")
	m.answer(callUnder("p", "ls"))
	var got []string
	for _, d := range m.decisions(m.Env[records.TryVariable]) {
		got = append(got, d.Hook+" "+d.Decision+" "+d.Reason)
	}
	want := []string{"calm passed All committed.", "demo asked Sure?", "quiet passed "}
	if !reflect.DeepEqual(got, want) || m.decisions(records.DecisionLog) != nil {
		t.Errorf("got %q, want %q and no log", got, want)
	}
}

func TestTheUserCanSayYes(t *testing.T) {
	m := newTeam(t, guard("demo", always(sdk.Refuse("No."))))
	if got := m.answer(callUnder("1", "wipe")); !strings.Contains(got.Stderr, "make the same call again") {
		t.Errorf("Claude is not told of the way: %+v", got)
	}
	for _, step := range []struct{ name, event, want string }{
		{"Claude repeats it unbidden", callUnder("1", "wipe"), "refused"},
		{"another call after the user's answer", callUnder("2", "wipe more"), "refused"},
		{"the same call in another session", strings.Replace(callUnder("2", "wipe"), `"s"`, `"z"`, 1), "refused"},
		{"the same call after the user's answer", callUnder("2", "wipe"), "asked"},
		{"an approval does not last", callUnder("2", "wipe"), "asked"},
		{"an event with no prompt", callUnder("", "wipe"), "refused"},
	} {
		if got := m.outcome(step.event); got != step.want {
			t.Errorf("%s: %s, want %s", step.name, got, step.want)
		}
	}
}

func TestSayingYesCanBeTurnedOff(t *testing.T) {
	const off, on = `{"askOnRepeat": false}`, `{"askOnRepeat": true}`
	for name, files := range map[string]map[string]string{
		"by a team's bundle":          {bundleFile: off},
		"by the user, for their hook": {userFile: off, projectFile: on},
	} {
		m := newTeam(t, guard("demo", always(sdk.Refuse("No."))))
		m.setOptions(files)
		m.installForUser()
		first, second := m.answer(callUnder("1", "ls")), m.outcome(callUnder("2", "ls"))
		if first.Stderr != "No.\n" || second != "refused" {
			t.Errorf("%s: got %+v, and then %s", name, first, second)
		}
	}
}
