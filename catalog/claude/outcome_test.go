package claude

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
)

// internal/conformance checks the model against the real client. These tests cover what a session there cannot show.

func TestEveryEventHasASampleThatItsMatcherCanTest(t *testing.T) {
	for _, event := range Events {
		if sample := Sample(event.Name, "Bash"); event.MatchField != "" && sample.Text(event.MatchField) == "" || Fields(event.Name) == nil {
			t.Errorf("%s has the sample %v", event.Name, sample)
		}
	}
}

func TestASampleIsTheCallersOwn(t *testing.T) {
	Sample(sdk.PreToolUse, "Bash").Input()["command"] = "changed"
	if command := Sample(sdk.PreToolUse, "Bash").Input().Text("command"); command != "echo hello" {
		t.Errorf("the next sample runs %q", command)
	}
}

func TestFieldsAreThoseOfTheEventAndTool(t *testing.T) {
	if slices.Contains(Fields(sdk.Stop), "tool_name") || !slices.Contains(Fields(sdk.SessionStart), "model") ||
		!slices.Contains(InputFields("Read"), "offset") || InputFields(SampleMCPTool) != nil {
		t.Error(Fields(sdk.Stop), Fields(sdk.SessionStart), InputFields("Read"), InputFields(SampleMCPTool))
	}
}

func TestParseConditionSaysWhyARuleNeverFires(t *testing.T) {
	for text, want := range map[string]string{
		"Bash(git *)": "", "Bash(a | b)": "", `Bash(echo \(a\))`: "", "mcp__notes__add": "",
		"Bash(git *)|Bash(ls *)": "one rule", "Edit(*.go) || Write(*.go)": "one rule", "Edit|Write": "one rule",
		"Bash(git *": "parentheses", "Bash (git *)": "tool's name", "git commit": "tool's name",
	} {
		if _, err := ParseCondition(text); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestOutcomesThatAHeadlessSessionHides(t *testing.T) {
	for _, test := range []struct {
		event   sdk.EventName
		handler Handler
		answer  Answer
		want    Outcome
	}{
		{sdk.PreToolUse, Handler{}, Answer{ExitCode: 1, Stderr: "oops\n"}, Outcome{Failures: []string{"it exited 1: oops"}}},
		{sdk.SessionEnd, Handler{}, Answer{TimedOut: true}, Outcome{Failures: []string{"it did not end within 1.5s"}}},
		{sdk.Notification, Handler{}, Answer{ExitCode: 2}, Outcome{Failures: []string{"it exited 2"}}},
		{sdk.Stop, Handler{}, Answer{Stdout: `{"continue": false, "stopReason": "Enough."}`}, Outcome{Halts: true, Warnings: []string{"Enough."}}},
		{sdk.Stop, Handler{AsyncRewake: true}, Answer{ExitCode: 2, Stderr: "Look."}, Outcome{Context: []string{"Look."}}},
		{sdk.PostToolUse, Handler{AsyncRewake: true}, Answer{ExitCode: 2, Stderr: "Look."}, Outcome{Decision: Refused, Reasons: []string{"Look."}}},
	} {
		s := Selected{Loaded: Loaded{Registration: Registration{Event: test.event, Handler: test.handler}}}
		if got := s.Outcome(test.answer); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s, %+v: got %+v, want %+v", test.event, test.answer, got, test.want)
		}
	}
}

func FuzzExitCodeTwoRefusesWhateverIsPrinted(f *testing.F) {
	f.Add(`{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}`)
	f.Add("{\"decision\": null}\n{}")
	f.Fuzz(func(t *testing.T, stdout string) {
		s := Selected{Loaded: Loaded{Registration: Registration{Event: sdk.PreToolUse}}}
		if o := s.Outcome(Answer{ExitCode: 2, Stdout: stdout}); o.Decision != Refused {
			t.Errorf("got %+v", o)
		}
	})
}

func FuzzAConditionHoldsOnlyForItsTool(f *testing.F) {
	f.Add("Bash(git * -s)", "a=1 git status -s | xargs $(b)")
	f.Add("Edit(//**/[a.{go)", "/p/a.go")
	f.Fuzz(func(t *testing.T, text, subject string) {
		condition, err := ParseCondition(text)
		for _, tool := range []string{"Bash", "Edit"} {
			call := Payload{"cwd": "/p", "tool_name": tool, "tool_input": map[string]any{"command": subject, "file_path": subject}}
			if err == nil && condition.Holds(call, "/home") && condition.Tool != tool {
				t.Errorf("%q holds for %s", text, tool)
			}
		}
	})
}
