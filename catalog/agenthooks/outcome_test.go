package agenthooks

import (
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

// Each row was observed in the real clients.
func TestWhatEachAgentMakesOfAnAnswerBeforeACall(t *testing.T) {
	const runs, denied = claude.Undecided, claude.Refused
	nested := func(decision string) string {
		return `{"hookSpecificOutput": {"permissionDecision": "` + decision + `"}}`
	}
	for answer, want := range map[claude.Answer][3]claude.Decision{
		{ExitCode: 2, Stderr: "No."}:                                   {denied, denied, denied},
		{ExitCode: 2, Stderr: "No.", Stdout: `{"systemMessage": "a"}`}: {denied, denied, runs},
		{ExitCode: 2}:                                      {runs, denied, runs},
		{ExitCode: 1}:                                      {runs, denied, runs},
		{ExitCode: 127, Stderr: "No."}:                     {runs, denied, denied},
		{TimedOut: true}:                                   {runs, runs, runs},
		{Stdout: "text"}:                                   {runs, runs, runs},
		{Stdout: nested("deny")}:                           {denied, denied, runs},
		{Stdout: nested("ask")}:                            {runs, claude.Asked, runs},
		{Stdout: `{"permissionDecision": "deny"}`}:         {runs, denied, runs},
		{Stdout: `{"decision": "block", "reason": "No."}`}: {denied, runs, denied},
	} {
		for i, a := range []*agents.Agent{&agents.Codex, &agents.Copilot, &agents.Gemini} {
			if got := Outcome(a, sdk.PreToolUse, claude.Handler{}, answer); got.Decision != want[i] {
				t.Errorf("%s, %+v: got %+v", a.Title, answer, got)
			}
		}
	}
}
