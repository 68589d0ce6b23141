package e2e

import (
	"slices"
	"testing"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/agenttest"
)

// rba reads Codex's files without starting it, and so has to agree with it on what loads and what is reviewed.
func TestCodexReadsItsFileAsRbaExpects(t *testing.T) {
	p := newProject(t, nil)
	client := agenttest.New(t, &agents.Codex, p.home)
	client.Trust(p.dir)
	const sound = `"Stop": [{"matcher": "a", "hooks": [{"type": "command", "command": "a <é>"}]}]`
	with := func(handler string) string {
		return `{"hooks": {` + sound + `, "PreToolUse": [{"hooks": []}, {"matcher": "Bash", "hooks": [{` + handler + `}]}]}}`
	}
	const command = `"type": "command", "command": "a"`
	for _, text := range []string{
		with(command + `, "timeout": 5, "onFailure": "block", "statusMessage": "b", "additionalContextLimit": 9`),
		with(command + `, "async": true, "onFailure": "continue", "commandWindows": "b", "if": "c"`),
		`{"description": "a", "hooks": {"SessionEnd": [{"hooks": [{` + command + `}, {` + command + `, "timeout": 9}]}]}}`,
		`{"hooks": {` + sound + `, "Notification": [{"hooks": [{"type": "http"}]}]}}`,
		with(command + `, "timeout": 0.5`), with(command + `, "onFailure": "stop"`), with(`"type": "http", "url": "a"`),
		with(`"command": "a"`), "\ufeff" + with(command), "// a\n" + with(command),
		`{"version": 1, "hooks": {` + sound + `}}`,
	} {
		p.write(map[string]string{".codex/hooks.json": text})
		var got, want []string
		for _, hook := range client.CodexHooks(p.dir) {
			want = append(want, hook.Key+" "+hook.CurrentHash)
		}
		for _, file := range agenthooks.Inspect(&agents.Codex, agenthooks.Site{Project: p.dir, Home: p.home}).Files {
			for _, h := range file.Handlers {
				if !h.Dropped {
					got = append(got, agenthooks.ReviewKey(file.Path, h.Listed)+" "+agenthooks.ReviewHash(h.Registration))
				}
			}
		}
		if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("%s\nrba   %q\nCodex %q", text, got, want)
		}
	}
}
