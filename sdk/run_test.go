package sdk_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const (
	bashCall = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}`
	bashDone = `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_input":{"command":"ls"}}`
	request  = `{"hook_event_name":"PermissionRequest","tool_name":"Bash","tool_input":{"command":"ls"}}`
	prompt   = `{"hook_event_name":"UserPromptSubmit","prompt":"hi"}`
	stop     = `{"hook_event_name":"Stop"}`
)

func asks(reason string) hooktest.Answer {
	return hooktest.Answer{Stdout: `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask","permissionDecisionReason":"` + reason + `"}}` + "\n"}
}

func always(v sdk.Verdict) sdk.Hook { return func(*sdk.Event) sdk.Verdict { return v } }

func TestEachVerdictGetsTheAnswerThatTheClientActsOn(t *testing.T) {
	broken := sdk.Fail(errors.New("the service\nis down"))
	for _, tt := range []struct {
		name, event string
		verdict     sdk.Verdict
		want        hooktest.Answer
	}{
		{"a pass says nothing", bashCall, sdk.Pass(), hooktest.Answer{}},
		{"no error is a pass", bashCall, sdk.Fail(nil), hooktest.Answer{}},
		{"a refusal exits 2", bashCall, sdk.Refuse("Use %s.", "git stash"),
			hooktest.Answer{Code: 2, Stderr: "Use git stash.\n"}},
		{"a refusal is never mute", bashCall, sdk.Verdict{Decision: sdk.Refused},
			hooktest.Answer{Code: 2, Stderr: "demo objects to this, and gave no reason.\n"}},
		{"a refusal keeps its note and warning", bashCall, sdk.Refuse("No.").Tell("Why.").Warn("Look."),
			hooktest.Answer{Code: 2, Stdout: `{"systemMessage":"Look."}` + "\n", Stderr: "No.\nWhy.\n"}},
		{"asking", bashCall, sdk.Ask("a && b?"), asks("a && b?")},
		{"asking where nobody can be asked", prompt, sdk.Ask("Sure?"), hooktest.Answer{Code: 2, Stderr: "Sure?\n"}},
		{"a permission is denied in JSON", request, sdk.Refuse("No."),
			hooktest.Answer{Stdout: `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny","message":"No."}}}` + "\n"}},
		{"a warning", stop, sdk.Warn("Look."), hooktest.Answer{Stdout: `{"systemMessage":"Look."}` + "\n"}},
		{"text for Claude", prompt, sdk.Tell("Note."),
			hooktest.Answer{Stdout: `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"Note."}}` + "\n"}},
		{"a rewrite approves nothing", bashCall, sdk.RewriteInput(sdk.ToolInput{Command: "pwd"}),
			hooktest.Answer{Stdout: `{"hookSpecificOutput":{"hookEventName":"PreToolUse","updatedInput":{"command":"pwd"}}}` + "\n"}},
		{"a nil rewrite is not written as null", bashDone, sdk.RewriteOutput([]string(nil)),
			hooktest.Answer{Code: 1, Stderr: "demo: the rewritten output: a nil []string replaces nothing\n"}},
		{"a worktree", `{"hook_event_name":"WorktreeCreate"}`, sdk.Verdict{Worktree: "/w"}, hooktest.Answer{Stdout: "/w\n"}},
		{"an answer that the client would ignore", `{"hook_event_name":"SessionEnd"}`, sdk.Tell("Bye."),
			hooktest.Answer{Code: 1, Stderr: "demo: Claude Code takes no text for Claude on SessionEnd\n"}},
		{"a failed guard asks", bashCall, broken, asks("demo could not check this: the service is down.")},
		{"a failed guard on another event refuses", prompt, broken,
			hooktest.Answer{Code: 2, Stderr: "demo could not check this: the service is down.\n"}},
		{"a failed guard does not loop a stop", `{"hook_event_name":"Stop","stop_hook_active":true}`, broken,
			hooktest.Answer{Code: 1, Stderr: "demo: the service is down\n"}},
		{"nor keep a teammate at work", `{"hook_event_name":"TeammateIdle"}`, broken,
			hooktest.Answer{Code: 1, Stderr: "demo: the service is down\n"}},
		{"any other failure is one line", bashDone, broken, hooktest.Answer{Code: 1, Stderr: "demo: the service is down\n"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p := hooktest.New(t, "demo", always(tt.verdict))
			p.Runner.Guards = []sdk.EventName{sdk.PreToolUse, sdk.UserPromptSubmit, sdk.Stop, sdk.TeammateIdle}
			if got := p.Answer(tt.event); got != tt.want {
				t.Errorf("got  %+v\nwant %+v", got, tt.want)
			}
		})
	}
}

func TestInputThatCannotBeJudgedNeverPasses(t *testing.T) {
	for stdin, cause := range map[string]string{
		"":                                 "no event arrived",
		bashCall[:60]:                      "not JSON",
		"rm -rf ~":                         "not JSON",
		"{}":                               "no hook_event_name",
		"null":                             "no hook_event_name",
		"[1]":                              "no hook_event_name",
		`{"hook_event_name":"Launch"}`:     "not an event",
		strings.Repeat("[", 1<<20):         "not JSON",
		`{"hook_event_name":"PreToolUse"}`: "no tool_name",
		`{"hook_event_name":"PreToolUse","tool_name":"Bash"}`:                                "no tool_input.command",
		`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":["x"]}}`: "no tool_input.command",
		`{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"content":"x"}}`:  "no file",
		strings.Repeat(" ", sdk.MaxEventSize) + bashCall:                                     "over the limit",
	} {
		p := hooktest.New(t, "demo", always(sdk.Pass()))
		if got := p.Answer(stdin); got.Code != 0 || !strings.Contains(got.Stdout, `"ask"`) ||
			!strings.Contains(got.Stdout, cause) {
			t.Errorf("a guard answered %.80q with %+v, want it to ask and say %q", stdin, got, cause)
		}
		p.Runner.Guards = nil
		if got := p.Answer(stdin); got.Code != 1 || strings.Count(got.Stderr, "\n") != 1 ||
			!strings.Contains(got.Stderr, cause) {
			t.Errorf("another hook answered %.80q with %+v, want exit 1 and one line with %q", stdin, got, cause)
		}
	}
}

func TestOddButSoundInputReachesTheHook(t *testing.T) {
	for _, stdin := range []string{
		"\ufeff" + bashCall + "\r\n",
		`{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":""},"new_field":[1]}`,
		`{"hook_event_name":"PreToolUse","tool_name":"mcp__k8s__run","tool_input":{"command":["ls"],"args":{}}}`,
		`{"hook_event_name":"NextYearsEvent"}`,
	} {
		p := hooktest.New(t, "demo", always(sdk.Refuse("seen")))
		p.Runner.Events = []sdk.EventName{sdk.PreToolUse, "NextYearsEvent"}
		if got := p.Answer(stdin); got.Stderr != "seen\n" {
			t.Errorf("%s got %+v", stdin, got)
		}
	}
}

func TestACutOffEventIsAnsweredAsTheEventItNames(t *testing.T) {
	p := hooktest.New(t, "demo", always(sdk.Pass()))
	p.Runner.Events = []sdk.EventName{sdk.PreToolUse, sdk.PostToolUse}
	if got := p.Answer(bashDone[:60]); got.Code != 1 || got.Stdout != "" {
		t.Errorf("got %+v, want exit 1", got)
	}
}

func TestAPanicDoesNotExit2(t *testing.T) {
	p := hooktest.New(t, "demo", func(*sdk.Event) sdk.Verdict { panic("oops") })
	if got, want := p.Answer(bashCall), asks("demo could not check this: panic: oops."); got != want {
		t.Errorf("a guard: got %+v, want %+v", got, want)
	}
	if got, want := p.Answer(stop), (hooktest.Answer{Code: 1, Stderr: "demo: panic: oops\n"}); got != want {
		t.Errorf("on Stop: got %+v, want %+v", got, want)
	}
}

func TestTheRunnerKeepsTheDeadline(t *testing.T) {
	sleeper := func(allowed, sleep time.Duration) sdk.Hook {
		return func(e *sdk.Event) sdk.Verdict {
			if allowed > 0 {
				e.SetDeadline(allowed)
			}
			time.Sleep(sleep)
			return sdk.Pass()
		}
	}
	for name, tt := range map[string]struct {
		hook sdk.Hook
		want hooktest.Answer
	}{
		"in time":       {sleeper(0, 9*time.Second), hooktest.Answer{}},
		"late":          {sleeper(0, time.Minute), asks("demo could not check this: no answer within 10s.")},
		"given longer":  {sleeper(30*time.Second, 20*time.Second), hooktest.Answer{}},
		"given shorter": {sleeper(time.Second, 2*time.Second), asks("demo could not check this: no answer within 1s.")},
		"answering when its context ends": {func(e *sdk.Event) sdk.Verdict {
			<-e.Context().Done()
			return sdk.Ask("Slow.")
		}, asks("Slow.")},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				if got := hooktest.New(t, "demo", tt.hook).Answer(bashCall); got != tt.want {
					t.Errorf("got %+v, want %+v", got, tt.want)
				}
				time.Sleep(time.Hour) // lets the abandoned hook end
			})
		})
	}
}

func TestAStdinThatNeverClosesMeetsTheDeadlineToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stdin, client := io.Pipe()
		defer client.Close()
		var stdout strings.Builder
		runner := sdk.Runner{Name: "demo", Hook: always(sdk.Pass()), Guards: []sdk.EventName{sdk.PreToolUse}}
		runner.Run(sdk.Process{Stdin: stdin, Stdout: &stdout})
		if want := asks("demo could not check this: no answer within 10s.").Stdout; stdout.String() != want {
			t.Errorf("got %q, want %q", stdout.String(), want)
		}
	})
}

func FuzzGuardAnswersAnyInput(f *testing.F) {
	for _, seed := range []string{bashCall, bashDone[:50], prompt, `{"hook_event_name":1}`} {
		f.Add(seed)
	}
	p := hooktest.New(f, "demo", always(sdk.Refuse("seen")))
	f.Fuzz(func(t *testing.T, stdin string) {
		if got := p.Answer(stdin); got == (hooktest.Answer{}) ||
			strings.Contains(got.Stdout+got.Stderr, "check this: panic") {
			t.Errorf("%q got %+v", stdin, got)
		}
	})
}
