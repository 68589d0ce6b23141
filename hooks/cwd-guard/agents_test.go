package cwdguard

import (
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

func TestEachAgentMayWriteInItsOwnNotes(t *testing.T) {
	p := hooktest.New(t, "cwd-guard", Hook)
	from := map[string]func(command string) hooktest.Payload{
		"claude": hooktest.Bash,
		"codex":  func(c string) hooktest.Payload { return hooktest.Bash(c).With("turn_id", "t") },
		"copilot": func(c string) hooktest.Payload {
			return hooktest.Bash(c).With("timestamp", "t").With("stop_reason", "")
		},
		"gemini": func(c string) hooktest.Payload {
			call := hooktest.Tool("run_shell_command", hooktest.Payload{"command": c})
			return call.With("hook_event_name", "BeforeTool").With("timestamp", "t")
		},
	}
	for call, want := range map[[2]string]sdk.Decision{
		{"codex", ".codex/memories/a.md"}:               sdk.Passed,
		{"codex", ".codex/config.toml"}:                 sdk.Refused,
		{"copilot", ".copilot/session-state/1/plan.md"}: sdk.Passed,
		{"copilot", ".copilot/session-state/1/files/a"}: sdk.Passed,
		{"copilot", ".copilot/settings.json"}:           sdk.Refused,
		{"gemini", ".gemini/tmp/app/1/plans/a.md"}:      sdk.Passed,
		{"gemini", ".gemini/GEMINI.md"}:                 sdk.Passed,
		{"gemini", ".gemini/settings.json"}:             sdk.Refused,
		{"claude", ".gemini/GEMINI.md"}:                 sdk.Refused,
	} {
		if got := p.Run(from[call[0]]("echo a > ~/" + call[1])); got.Decision != want {
			t.Errorf("%s: got %+v", call, got)
		}
	}
}

func TestAPatchWithinALineIsJudged(t *testing.T) {
	p := hooktest.New(t, "cwd-guard", Hook)
	for part, want := range map[string]sdk.Decision{
		"*** Add File: a\n+x":                          sdk.Passed,
		"*** Add File: ../a\n+x":                       sdk.Passed,
		"*** Add File: ../../a\n+x":                    sdk.Refused,
		"*** Update File: ../../a\n@@\n-x\n+y":         sdk.Refused,
		"*** Update File: a\n*** Move to: ../../a\n@@": sdk.Refused,
	} {
		line := "mkdir sub && cd sub && apply_patch <<'EOF'\n*** Begin Patch\n" + part + "\n*** End Patch\nEOF"
		if got := p.Run(hooktest.Bash(line)); got.Decision != want {
			t.Errorf("%q: got %+v", part, got)
		}
	}
}
