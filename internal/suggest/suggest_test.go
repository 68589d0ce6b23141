package suggest

import "testing"

func TestClosest(t *testing.T) {
	choices := []string{"Bash", "Read", "PreToolUse", "PostToolUse", "guardrails"}
	for typed, want := range map[string]string{
		"bash": "Bash", "Bsah": "Bash", "pre_tool_use": "PreToolUse", "PostTooluse": "PostToolUse", "gaurdrail": "guardrails",
		"Ba": "", "Grep": "", "PostToolBatch": "", "": "",
	} {
		if got, found := Closest(typed, choices); got != want || found != (want != "") {
			t.Errorf("Closest(%q) = %q, %v; want %q", typed, got, found, want)
		}
	}
}

func TestHintFallsBackOnTheChoices(t *testing.T) {
	if got, want := Hint("rust", []string{"go", "sh"}), "choose from go, sh"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
