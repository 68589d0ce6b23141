package sdk_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/records"
)

// A team is a scratch project in which several hooks share a process.
type team struct {
	*hooktest.Project
	t       *testing.T
	runners []sdk.Runner
}

func newTeam(t *testing.T, runners ...sdk.Runner) *team {
	return &team{Project: hooktest.New(t, "unused", nil), t: t, runners: runners}
}

func guard(name string, hook sdk.Hook) sdk.Runner {
	return sdk.Runner{Name: name, Hook: hook, Guards: []sdk.EventName{sdk.PreToolUse}}
}

func (m *team) answer(stdin string) hooktest.Answer {
	env := map[string]string{"HOME": m.Home, "CLAUDE_PROJECT_DIR": m.Root}
	var stdout, stderr strings.Builder
	code := sdk.RunAll(sdk.Process{
		Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr,
		Getenv: func(name string) string {
			if value, set := m.Env[name]; set {
				return value
			}
			return env[name]
		},
	}, m.runners...)
	return hooktest.Answer{Code: code, Stdout: stdout.String(), Stderr: stderr.String()}
}

// outcome says in a word what Claude Code would do with the call.
func (m *team) outcome(stdin string) string {
	switch a := m.answer(stdin); {
	case a.Code == 2:
		return "refused"
	case strings.Contains(a.Stdout, `"permissionDecision":"ask"`):
		return "asked"
	case a.Code != 0:
		return fmt.Sprintf("%+v", a)
	}
	return "passed"
}

func (m *team) decisions(path string) []records.Decision {
	m.t.Helper()
	data, _ := os.ReadFile(m.Path(path)) // no log holds no decision
	var all []records.Decision
	for line := range strings.Lines(string(data)) {
		var d records.Decision
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			m.t.Fatal(err)
		}
		all = append(all, d)
	}
	return all
}

func TestTheStrictestOfSeveralHooksWins(t *testing.T) {
	pass, broken := sdk.Pass(), sdk.Fail(errors.New("down"))
	saved := sdk.Verdict{Saved: "7", Warning: "Saved."}
	for _, tt := range []struct {
		name                 string
		first, second, other sdk.Verdict
		want                 hooktest.Answer
	}{
		{"all pass", pass, pass, pass, hooktest.Answer{}},
		{"a refusal beats a question", sdk.Ask("Sure?"), sdk.Refuse("No."), pass, hooktest.Answer{Code: 2, Stderr: "No.\n"}},
		{"two refusals", sdk.Refuse("No."), sdk.Refuse("Never."), pass, hooktest.Answer{Code: 2, Stderr: "No.\nNever.\n"}},
		{"the user sees all that they approve", sdk.Ask("A?"), sdk.Ask("B?"), pass, asks(`A?\nB?`)},
		{"a failed guard asks", pass, broken, pass, asks("second could not check this: down.")},
		{"another hook's failure blocks nothing", pass, pass, broken,
			hooktest.Answer{Stdout: `{"systemMessage":"other: down"}` + "\n"}},
		{"a refused call needs no copy", saved, sdk.Refuse("No."), pass, hooktest.Answer{Code: 2, Stderr: "No.\n"}},
		{"a copy is announced", saved, pass, pass, hooktest.Answer{Stdout: `{"systemMessage":"Saved."}` + "\n"}},
		{"a pass keeps its reason to itself", sdk.Verdict{Reason: "All committed."}, pass, pass, hooktest.Answer{}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			m := newTeam(t, guard("first", always(tt.first)), guard("second", always(tt.second)),
				sdk.Runner{Name: "other", Hook: always(tt.other)})
			if got := m.answer(bashCall); got != tt.want {
				t.Errorf("got  %+v\nwant %+v", got, tt.want)
			}
		})
	}
}

func TestOneHookCannotSpoilAnother(t *testing.T) {
	check := guard("check", func(e *sdk.Event) sdk.Verdict { return sdk.Refuse("saw %s", e.ToolInput.Command) })
	for name, hook := range map[string]sdk.Hook{
		"a panic":         func(*sdk.Event) sdk.Verdict { panic("oops") },
		"a hang":          func(*sdk.Event) sdk.Verdict { time.Sleep(time.Minute); return sdk.Pass() },
		"a changed event": func(e *sdk.Event) sdk.Verdict { e.ToolInput.Command = "pwd"; return sdk.Pass() },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if got := newTeam(t, guard("bad", hook), check).answer(bashCall); got.Stderr != "saw ls\n" {
					t.Errorf("got %+v", got)
				}
				time.Sleep(time.Hour) // lets the abandoned hook end
			})
		})
	}
}

func TestAMaskSurvivesTheOtherHooks(t *testing.T) {
	done := `{"hook_event_name":"PostToolUse","tool_name":"mcp__a__b","tool_response":"key"}`
	mask := sdk.Runner{Name: "mask", Hook: always(sdk.RewriteOutput("***"))}
	wrap := sdk.Runner{Name: "wrap", Hook: func(e *sdk.Event) sdk.Verdict { return sdk.RewriteOutput([]any{e.ToolResponse}) }}
	scold := sdk.Runner{Name: "scold", Hook: always(sdk.Refuse("Fix it."))}
	want := `{"decision":"block","reason":"Fix it.","hookSpecificOutput":{"hookEventName":"PostToolUse","updatedToolOutput":["***"]}}`
	if got := newTeam(t, mask, wrap, scold).answer(done); got != (hooktest.Answer{Stdout: want + "\n"}) {
		t.Errorf("got %+v", got)
	}
}

func TestEachHookGetsOnlyItsOwnTools(t *testing.T) {
	runner := guard("demo", func(e *sdk.Event) sdk.Verdict { return sdk.Refuse("%s", e.ToolName) })
	runner.Tools = map[sdk.EventName][]string{sdk.PreToolUse: {"Bash", "mcp__*"}, sdk.PostToolUse: {"Bash"}}
	for call, want := range map[[2]string]string{
		{"PreToolUse", "Bash"}:             "Bash",
		{"PreToolUse", "Monitor"}:          "Bash",
		{"PreToolUse", "mcp__notes__add"}:  "mcp__notes__add",
		{"PostToolUseFailure", "WebFetch"}: "WebFetch",
		{"PreToolUse", "BashOutput"}:       "",
		{"PreToolUse", "WebFetch"}:         "",
		{"PostToolUse", "Monitor"}:         "",
	} {
		event := fmt.Sprintf(`{"hook_event_name":%q,"tool_name":%q,"tool_input":{"command":"ls"}}`, call[0], call[1])
		if got := strings.TrimSpace(newTeam(t, runner).answer(event).Stderr); got != want {
			t.Errorf("%v: the hook saw %q, want %q", call, got, want)
		}
	}
}

func TestOneHookOfSeveralCanBeTurnedOff(t *testing.T) {
	m := newTeam(t, guard("strict", always(sdk.Refuse("No."))), guard("mild", always(sdk.Ask("Sure?"))))
	for disabled, want := range map[string]string{"strict": "asked", "mild, strict": "passed", "stri,x": "refused"} {
		m.Env["RBA_DISABLE"] = disabled
		if got := m.outcome(bashCall); got != want {
			t.Errorf("RBA_DISABLE=%s: %s, want %s", disabled, got, want)
		}
	}
}

func TestASharedValueIsComputedOnce(t *testing.T) {
	type words []string
	computed := 0
	hook := func(e *sdk.Event) sdk.Verdict {
		return sdk.Warn("%s", sdk.Shared(e, func(e *sdk.Event) words {
			computed++
			return words{sdk.Shared(e, func(e *sdk.Event) string { return e.ToolInput.Command })}
		}))
	}
	got := newTeam(t, guard("a", hook), guard("b", hook)).answer(bashCall)
	if computed != 1 || !strings.Contains(got.Stdout, "[ls]") {
		t.Errorf("computed %d times, and got %+v", computed, got)
	}
}

func TestTheProjectIsWhereTheEntryIsInstalled(t *testing.T) {
	m := newTeam(t, guard("demo", func(e *sdk.Event) sdk.Verdict { return sdk.Refuse("%s", e.Root()) }))
	m.Write("packages/web/.claude/settings.json", "{}")
	ours, users := m.Path(".claude/hooks/demo"), filepath.Join(m.Home, ".claude/hooks/demo")
	for _, tt := range []struct{ name, entry, started, want string }{
		{"started in a subfolder with settings", ours, m.Path("packages/web"), m.Root},
		{"an agent that names no project", ours, "", m.Root},
		{"the user's own hook", users, m.Path("packages/web"), m.Path("packages/web")},
	} {
		m.Env["RBA_ENTRY"], m.Env["CLAUDE_PROJECT_DIR"] = tt.entry, tt.started
		if got := m.answer(bashCall).Stderr; got != tt.want+"\n" {
			t.Errorf("%s: the root is %s, want %s", tt.name, got, tt.want)
		}
	}
}

func TestAnEventLiteralWorks(t *testing.T) {
	e := &sdk.Event{Name: sdk.PreToolUse, Cwd: t.TempDir(), ToolName: "Bash", ToolInput: sdk.ToolInput{Command: "ls"}}
	e.SetDeadline(time.Second)
	var decoded struct {
		Tool string `json:"tool_name"`
	}
	if err := errors.Join(e.Context().Err(), e.Options(&options{}), e.Decode(&decoded)); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(e.Root() == e.Cwd, e.Getenv("PATH") == "", e.InstalledForUser(), e.Agent(), e.Mode(""),
		decoded.Tool, string(e.RawToolInput()), sdk.Shared(e, (*sdk.Event).RunsShell))
	if want := `true true false claude enforce Bash {"command":"ls"} true` + "\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}
